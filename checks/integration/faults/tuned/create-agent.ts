import { MemorySaver } from '@langchain/langgraph';
import { InMemoryCache } from '@langchain/langgraph-checkpoint';
import {
  createAgent,
  createMiddleware,
  modelCallLimitMiddleware,
  modelRetryMiddleware,
} from 'langchain';
import { receiptSchema } from '../stack.js';
import { FIRST_DELAY_MS, MAX_RETRIES, MAX_STEPS, type TunedStack } from '../tuning.js';
import { chatModel, inputFor, lastState, refundTool } from './langchain.js';

export const stack: TunedStack = (setup) => {
  const { mode, stallMs } = setup;
  const checkpointer = new MemorySaver();
  // An agent has no idle timeout, so this one is for the whole call.
  const timeout = createMiddleware({
    name: 'Timeout',
    wrapModelCall: (request, handler) =>
      handler({
        ...request,
        modelSettings: { ...request.modelSettings, ...(stallMs && { timeout: stallMs }) },
      }),
  });
  const options = {
    model: chatModel(setup),
    tools: [refundTool(setup)],
    checkpointer,
    middleware: [
      modelCallLimitMiddleware({ runLimit: MAX_STEPS, exitBehavior: 'error' }),
      modelRetryMiddleware({
        maxRetries: MAX_RETRIES,
        initialDelayMs: FIRST_DELAY_MS,
        onFailure: 'error',
        retryOn,
      }),
      timeout,
    ],
  };
  const agent = createAgent(options);
  const structured = createAgent({ ...options, responseFormat: receiptSchema });
  // `createAgent` takes no cache, so the one for the refund task is set on its graph.
  for (const { graph } of [agent, structured]) graph.cache = new InMemoryCache();

  return async (runId) => {
    const config = { configurable: { thread_id: runId }, recursionLimit: 5 * MAX_STEPS };
    const input = await inputFor(checkpointer, config);
    if (mode === 'structured') return (await structured.invoke(input, config)).structuredResponse;
    const state =
      mode === 'stream'
        ? await lastState(
            await agent.stream(input, { ...config, streamMode: ['messages', 'values'] }),
          )
        : await agent.invoke(input, config);
    return state?.messages.at(-1)?.text;
  };
};

/** The default takes any mention of billing for a spent quota, and sleeps through a wait of any length. */
function retryOn(error: Error): boolean {
  const { status, code, rateLimitReason } = (error.cause ?? error) as Record<string, unknown>;
  return (
    status !== 400 && code !== 'insufficient_quota' && rateLimitReason !== 'retry_after_too_large'
  );
}
