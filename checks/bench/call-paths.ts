// Usage: pnpm --dir checks call-paths [--list]
// Counts the source files in which a function runs during one model call, and during one tool call.
import { mkdtempSync, rmSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The scripted model stands for the provider, and is not on the path. */
const PACKAGE_SOURCE = /\/packages\/(?!providers\/src\/testing|.*\/scripted\.ts)([^/]+\/src\/.+)$/;

// Coverage is exact only for code that is loaded after it starts.
const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true });
const { createRig } = await import('@agentrig/all');
const { scriptedModel } = await import('@agentrig/providers/testing');
const { loadStack, STACK_TITLES } = await import('../integration/faults/load-stack.js');

const folder = mkdtempSync(join(tmpdir(), 'agentrig-call-paths-'));
for (const [name, title] of Object.entries(STACK_TITLES)) {
  for (const mode of ['text', 'stream'] as const) {
    const { model, tool } = await pathsOf(name, mode);
    const form = mode === 'text' ? 'whole' : 'streamed';
    console.log(`${title}, ${form}: model call ${model.length}, tool call ${tool.length}`);
    if (process.argv.includes('--list')) console.dir({ model, tool }, { maxArrayLength: null });
  }
}
rmSync(folder, { recursive: true });

/**
 * The model call is a whole agent run that is answered at once. The tool call is what a second run
 * does in the tool's span, and on the way there in files that the model call did not use.
 */
async function pathsOf(
  name: string,
  mode: 'text' | 'stream',
): Promise<{ model: string[]; tool: string[] }> {
  const toolCalls = [{ name: 'refund', arguments: { orderId: 'A1', amount: 2500 } }];
  globalThis.fetch = scriptedModel(['Hello.', { toolCalls }, 'Refunded.']);
  const steps: { isOfTool: boolean; files: Promise<string[]> }[] = [];
  const endStep = (isOfTool: boolean): void => void steps.push({ isOfTool, files: filesRun() });
  const rig = createRig({
    budgetUsd: 5,
    trace: [folder, { write: (line) => endStep('name' in line && line.name === 'tool_call') }],
    record: true,
    gate: { tools: { refund: { once: (args) => args.orderId } } },
  });
  const stack = await loadStack(name);
  const agent = stack({ baseURL: 'http://127.0.0.1:1/v1', rig, mode, refund: async () => 'paid' });
  return rig.run(async () => {
    endStep(false);
    steps.length = 0;
    await agent();
    endStep(false);
    const model = await filesOf(steps.splice(0));
    await agent();
    const start = steps.findIndex(({ isOfTool }) => isOfTool);
    const end = steps.findLastIndex(({ isOfTool }) => isOfTool);
    const onTheWay = await filesOf(steps.slice(start, start + 1));
    const inSpan = await filesOf(steps.slice(start + 1, end + 1));
    const tool = new Set([...onTheWay.filter((file) => !model.includes(file)), ...inSpan]);
    return { model, tool: [...tool].sort() };
  });
}

async function filesOf(steps: readonly { files: Promise<string[]> }[]): Promise<string[]> {
  return [...new Set((await Promise.all(steps.map(({ files }) => files))).flat())].sort();
}

/** Since this was last called. */
async function filesRun(): Promise<string[]> {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  return result
    .filter(({ functions }) => functions.some(({ ranges }) => ranges[0]?.count))
    .flatMap(({ url }) => PACKAGE_SOURCE.exec(url)?.[1] ?? []);
}
