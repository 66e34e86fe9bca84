// Usage: pnpm --dir checks oldest-faults [--grep PATTERN] [STACK…]
// Runs the fault matrix on the versions in this folder's package.json, and checks that no other
// copy of a framework was loaded, by a stack or by agentrig's adapters.
// A cell that such a version cannot meet goes in skips.ts, with the reason.
import '@agentrig/internal/testing/network-guard';
import { register } from 'node:module';
import { parseArgs } from 'node:util';
import { readManifest } from '../../scripts/entry-points.js';
import { chooseStacks } from '../integration/faults/load-stack.js';
import { loadedFrameworks } from '../integration/faults/loaded-frameworks.js';
import { verdict } from '../verdict.js';
import { SKIPS } from './skips.js';

const AFFECTED_STACKS = ['ai-sdk', 'state-graph', 'create-agent'];
const FRAMEWORKS = ['ai', '@langchain/core', '@langchain/langgraph', 'langchain'];

const { values, positionals } = parseArgs({
  options: { grep: { type: 'string', default: '' } },
  allowPositionals: true,
});
const stacks = chooseStacks(positionals.length > 0 ? positionals : AFFECTED_STACKS);

register('./redirect.mjs', import.meta.url);
const { runMatrix } = await import('../integration/faults/matrix.js');
const isHandled = await runMatrix({ stacks, grep: values.grep, rigOnly: true, skips: SKIPS });
verdict('the fault matrix on the oldest frameworks', isHandled ? [] : ['see above']);

const loaded = loadedFrameworks();
const pins = readManifest(import.meta.dirname).dependencies ?? {};
for (const [name, pinned] of Object.entries(pins)) {
  const versions = loaded.filter((copy) => copy.name === name).map(({ version }) => version);
  const isNeeded = positionals.length === 0 && FRAMEWORKS.includes(name);
  if (versions.length === 0 && !isNeeded) continue;
  verdict(
    `one copy of ${name} was loaded, and it is ${pinned}`,
    versions.join() === pinned ? [] : [`loaded: ${versions.join(', ') || 'none'}`],
  );
}
process.exit();
