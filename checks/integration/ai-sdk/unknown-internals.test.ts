// What happens when the SDK's internals are not as the adapter's compat/ assumes.
import { createRig, ToolLoopError } from '@agentrig/all';
import { rigModel } from '@agentrig/all/ai-sdk';
import { generateText, NoOutputGeneratedError, streamText, ToolChoiceViolationError } from 'ai';
import { afterEach, expect, test, vi } from 'vitest';
import { AGENT, ANSWER, NO_WAIT, readText, refundTool, scripted } from './app.test-support.js';

vi.mock('ai', async (importOriginal) => {
  const ai = await importOriginal();
  /** Keeps its public name, and is worded otherwise than the SDK's errors are. */
  class NoSuchToolError extends ai.NoSuchToolError {
    constructor({ toolName }) {
      super({ toolName, message: 'Werkzeug unbekannt.' });
    }
  }
  return { ...ai, NoSuchToolError };
});

afterEach(() => vi.restoreAllMocks());

test('a failure whose marks the SDK does not know is thrown, and is not retried', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (const errorClass of [NoOutputGeneratedError, ToolChoiceViolationError]) {
    vi.spyOn(errorClass, 'isInstance').mockReturnValue(false);
  }
  const { model, requests } = scripted(() => ({
    text: ANSWER,
    fault: 'end-early',
    afterChunks: 1,
  }));
  const rigged = rigModel(createRig({ retry: NO_WAIT }), model);
  const result = streamText({ ...AGENT, model: rigged, streamRetries: 2 });
  await expect(readText(result)).rejects.toMatchObject({ name: 'TruncatedStreamError' });
  expect(requests).toHaveLength(1);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('identifies its errors')]]);
});

test("rejected calls in other words are warned of, and still known by the error's name", async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { model } = scripted(() => ({ toolCalls: [{ name: 'rebate' }] }));
  const { tools } = refundTool();
  const run = generateText({ ...AGENT, model: rigModel(createRig(), model), tools });
  await expect(run).rejects.toBeInstanceOf(ToolLoopError);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('message of AI_NoSuchToolError')]]);
});
