import {
  Agent,
  isOpenAIChatCompletionsRawModelStreamEvent,
  OpenAIChatCompletionsModel,
  RunContext,
  Runner,
  RunState,
  retryPolicies,
  tool,
} from '@openai/agents';
import OpenAI from 'openai';
import '../../openai-agents/no-exporter.js';
import {
  MAX_OUTPUT_TOKENS,
  MODEL,
  PROMPT,
  REFUND_DESCRIPTION,
  receiptSchema,
  refundSchema,
} from '../stack.js';
import {
  FIRST_DELAY_MS,
  MAX_RETRIES,
  MAX_STEPS,
  RECEIPT_TOOL,
  requireWhole,
  savedByRun,
  type TunedStack,
} from '../tuning.js';

interface Progress {
  isRefunded?: boolean;
  receipt?: unknown;
}

const MAX_WAIT_MS = 60_000;

export const stack: TunedStack = ({ baseURL, mode, refund, stallMs, toolTimeoutMs }) => {
  const refundTool = tool<typeof refundSchema, Progress>({
    name: 'refund',
    description: REFUND_DESCRIPTION,
    parameters: refundSchema,
    timeoutMs: toolTimeoutMs,
    errorFunction: (_run, error) => String(error),
    // The refund is withdrawn once it has succeeded.
    isEnabled: ({ runContext }) => !runContext.context.isRefunded,
    async execute(args, run) {
      const result = await refund(args);
      if (run) run.context.isRefunded = true;
      return result;
    },
  });
  // A wrong `outputType` can only end the run, or be replaced by a fallback value.
  const receiptTool = tool<typeof receiptSchema, Progress>({
    ...RECEIPT_TOOL,
    parameters: receiptSchema,
    execute(receipt, run) {
      if (run) run.context.receipt = receipt;
    },
  });
  const agent = new Agent<Progress>({
    name: 'Support',
    model: new OpenAIChatCompletionsModel(
      new OpenAI({ baseURL, apiKey: 'test', maxRetries: 0 }),
      MODEL,
    ),
    tools: mode === 'structured' ? [refundTool, receiptTool] : [refundTool],
    toolUseBehavior: ({ context }) =>
      (context as Progress).receipt
        ? { isFinalOutput: true, isInterrupted: undefined, finalOutput: '' }
        : { isFinalOutput: false, isInterrupted: undefined },
    resetToolChoice: false,
    modelSettings: {
      maxTokens: MAX_OUTPUT_TOKENS,
      toolChoice: mode === 'structured' ? 'required' : 'auto',
      parallelToolCalls: false,
      // The SDK has no idle timeout, so this one is for the whole call.
      timeoutMs: stallMs,
      retry: {
        maxRetries: MAX_RETRIES,
        backoff: { initialDelayMs: FIRST_DELAY_MS, maxDelayMs: MAX_WAIT_MS },
        policy: retryPolicies.all(
          ({ normalized: { errorCode, retryAfterMs = 0 } }) =>
            errorCode !== 'insufficient_quota' && retryAfterMs <= MAX_WAIT_MS,
          retryPolicies.any(
            retryPolicies.providerSuggested(),
            retryPolicies.networkError(),
            ({ error }) =>
              error instanceof Error &&
              error.name === 'ModelTimeoutError' && { retry: true, approveUnsafeReplay: true },
          ),
        ),
      },
    },
  });
  const runner = new Runner({
    tracingDisabled: true,
    toolNotFoundBehavior: 'return_error_to_model',
  });
  // A run that is given its own state again goes on from where it stopped.
  const runOf = savedByRun(() => {
    const context: Progress = {};
    return { context, state: new RunState(new RunContext(context), PROMPT, agent, MAX_STEPS) };
  });

  return async (runId) => {
    const { context, state } = runOf(runId);
    if (mode !== 'stream') {
      const { finalOutput } = await runner.run(agent, state);
      return context.receipt ?? finalOutput;
    }
    const result = await runner.run(agent, state, { stream: true });
    let finishReason: unknown;
    for await (const event of result) {
      if (!isOpenAIChatCompletionsRawModelStreamEvent(event)) continue;
      const [choice] = event.data.event.choices;
      if (choice) finishReason = choice.finish_reason;
    }
    await result.completed;
    requireWhole(finishReason);
    return result.finalOutput;
  };
};
