// LangGraph is not imported here, so there is no ambient config.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { AgenticGate } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/langchain';
import { patchConfig, RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool, tool } from '@langchain/core/tools';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';

const commonJs = createRequire(import.meta.url)('@langchain/core/tools');
const spec = { name: 'refund', description: '', schema: z.object({}) };
const withFunc = (func) => new DynamicStructuredTool({ ...spec, func });

/** Finishes only once it has heard the abort. */
async function payLate(signal) {
  if (!signal.aborted) await once(signal, 'abort');
  return 'Paid late.';
}

test.each([
  ['tool()', () => tool((_, { signal }) => payLate(signal), spec)],
  ["the CommonJS build's tool()", () => commonJs.tool((_, { signal }) => payLate(signal), spec)],
  [
    'tool(), whose source cannot be read',
    () => withFunc(tool((_, { signal }) => payLate(signal), spec).func.bind(undefined)),
  ],
  ['a func that reads the signal at once', () => withFunc((_, __, { signal }) => payLate(signal))],
  [
    'a func that reads it later',
    () =>
      withFunc(async (_, __, config) => {
        await null;
        return payLate(config.signal);
      }),
  ],
  [
    'a func that listens, and hands on its config',
    () =>
      withFunc(async (_, run, config) => {
        const paying = payLate(config.signal);
        await RunnableLambda.from(() => 0).invoke(0, { ...config, callbacks: run?.getChild() });
        return paying;
      }),
  ],
  [
    'a func that checks the signal, and makes a child config as tool() does',
    () =>
      withFunc(async (_, run, config) => {
        config.signal.throwIfAborted();
        const childConfig = patchConfig(config, { callbacks: run?.getChild() });
        await RunnableLambda.from(() => 0).invoke(0, childConfig);
        return payLate(config.signal);
      }),
  ],
  [
    'a func that listens, and makes a child config as tool() does',
    () =>
      withFunc(async (_, run, config) => {
        const paying = payLate(config.signal);
        await RunnableLambda.from(() => 0).invoke(0, { callbacks: run?.getChild(), ...config });
        return paying;
      }),
  ],
  [
    'a func that mentions .runWithConfig(',
    () => withFunc((_, __, config) => payLate(config.signal, '.runWithConfig(')),
  ],
])('%s hears the timeout, and its late result is kept', async (_, makeTool) => {
  const warn = vi.spyOn(console, 'warn');
  const gate = new AgenticGate({ tools: { refund: { once: () => 'A1', timeoutMs: 20 } } });
  const [refund] = gateTools(gate, [makeTool()]);
  await expect(refund.invoke({})).rejects.toMatchObject({ name: 'ToolCallError' });
  await vi.waitFor(async () => expect(await refund.invoke({})).toBe('Paid late.'));
  // The timeout itself is reported, and nothing else.
  expect(warn.mock.calls).toEqual([[expect.stringContaining('may or may not have taken effect')]]);
  warn.mockRestore();
});
