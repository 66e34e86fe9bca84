// Usage: pnpm --dir checks faults [--rig-only] [--grep PATTERN] [STACK…]
// Prints the tables of docs/fault-matrix.md, and fails unless agentrig handles every cell.
// The pattern chooses rows, by their name or by the title of their table.
import '@agentrig/internal/testing/network-guard';
import { parseArgs } from 'node:util';
import { chooseStacks } from './load-stack.js';
import { loadedFrameworks } from './loaded-frameworks.js';
import { runMatrix } from './matrix.js';

const { values, positionals } = parseArgs({
  options: {
    'rig-only': { type: 'boolean', default: false },
    grep: { type: 'string', default: '' },
  },
  allowPositionals: true,
});
const stacks = chooseStacks(positionals);
const isHandled = await runMatrix({ stacks, grep: values.grep, rigOnly: values['rig-only'] });
const versions = loadedFrameworks().map(({ name, version }) => `${name} ${version}`);
console.log(`Loaded on Node ${process.versions.node}: ${versions.join(', ')}.`);
// Without agentrig, some stacks are still backing off from a server that is gone.
process.exit(isHandled ? 0 : 1);
