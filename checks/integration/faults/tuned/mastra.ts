import '../../mastra/offline.js';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { MockMemory } from '@mastra/core/memory';
import {
  type OutputProcessor,
  type ProcessInputStepArgs,
  StreamErrorRetryProcessor,
} from '@mastra/core/processors';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import {
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
} from '../stack.js';
import { connect } from '../stacks/ai-sdk.js';
import {
  DEADLINE_MS,
  FIRST_DELAY_MS,
  MAX_RETRIES,
  MAX_STEPS,
  requireWhole,
  type TunedStack,
} from '../tuning.js';

/** The default of 30 seconds would be spent twice on a wait that is longer still. */
const MAX_RETRY_AFTER_MS = 5000;

/** `structuredOutput` throws on a wrong field before a processor can ask again, so it is not used. */
const ASK_FOR_RECEIPT = `Answer in JSON that fits ${JSON.stringify(z.toJSONSchema(receiptSchema))}.`;

const wholeReplies: OutputProcessor = {
  id: 'whole-replies',
  processOutputStep({ finishReason, messages, abort }) {
    if (finishReason === 'length') abort('Your reply was cut off. Try again.', { retry: true });
    return messages;
  },
};

const validReceipts: OutputProcessor = {
  id: 'valid-receipts',
  processOutputStep({ text = '', toolCalls, messages, abort }) {
    try {
      if (!toolCalls?.length) receiptSchema.parse(JSON.parse(text));
    } catch (error) {
      abort(`Answer with valid JSON only. ${error}`, { retry: true });
    }
    return messages;
  },
};

export const stack: TunedStack = ({ baseURL, mode, refund, stallMs }) => {
  const storage = new InMemoryStore();
  const model = connect(DEFAULT_MODEL, baseURL) as Agent['model'];
  const agent = new Agent({
    id: 'support',
    name: 'Support',
    instructions: mode === 'structured' ? ASK_FOR_RECEIPT : 'Help the customer.',
    model,
    memory: new MockMemory({ storage }),
    tools: {
      refund: createTool({
        id: 'refund',
        description: REFUND_DESCRIPTION,
        inputSchema: refundSchema,
        execute: (args) => refund(args),
      }),
    },
    errorProcessors: [
      new StreamErrorRetryProcessor({
        maxRetries: MAX_RETRIES,
        delayMs: ({ retryCount }) => FIRST_DELAY_MS * 2 ** retryCount,
        maxRetryAfterMs: MAX_RETRY_AFTER_MS,
        matchers: [(error) => error instanceof Error && error.name === 'MastraTimeoutError'],
      }),
    ],
    outputProcessors: mode === 'structured' ? [wholeReplies, validReceipts] : [wholeReplies],
    maxProcessorRetries: MAX_RETRIES,
  });
  new Mastra({ agents: { agent }, storage, logger: false });

  return async (runId) => {
    const options = {
      maxSteps: MAX_STEPS,
      memory: { thread: runId, resource: 'customer' },
      savePerStep: true,
      // Mastra has no idle timeout, so `stepMs` is for the whole call.
      modelSettings: {
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        timeout: { totalMs: DEADLINE_MS, firstChunkMs: stallMs, stepMs: stallMs },
      },
      providerOptions: { openai: { parallelToolCalls: false } },
      prepareStep: withdrawRefund,
    };
    const result =
      mode === 'stream'
        ? await (await agent.stream(PROMPT, options)).getFullOutput()
        : await agent.generate(PROMPT, options);
    if (result.error) throw result.error;
    requireWhole(result.finishReason);
    const text = result.steps.at(-1)?.text ?? '';
    return mode === 'structured' ? receiptSchema.parse(JSON.parse(text)) : text;
  };
};

/** Mastra also gives a failed call a result, so this looks for that of a refund that succeeded. */
function withdrawRefund({ steps }: ProcessInputStepArgs): { activeTools?: string[] } {
  const results = JSON.stringify(steps.flatMap((step) => step.toolResults));
  return results.includes('"refunded":true') ? { activeTools: [] } : {};
}
