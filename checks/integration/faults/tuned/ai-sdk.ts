import {
  generateText,
  isStepCount,
  type ModelMessage,
  type StepResult,
  type StopCondition,
  streamText,
  type ToolSet,
  tool,
} from 'ai';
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
  MAX_RETRIES,
  MAX_STEPS,
  RECEIPT_TOOL,
  requireWhole,
  savedByRun,
  type TunedStack,
} from '../tuning.js';

type Steps = Parameters<StopCondition<ToolSet>>[0];

// `repairToolCall` would add nothing, since the SDK already sends a bad call back to the model.
export const stack: TunedStack = ({ baseURL, mode, refund, stallMs, toolTimeoutMs }) => {
  const tools: ToolSet = {
    refund: tool({
      description: REFUND_DESCRIPTION,
      inputSchema: refundSchema,
      execute: (args) => refund(args),
    }),
  };
  // The docs' "Forced Tool Calling". `Output.object` has no hook to correct a wrong field, even
  // with `extractJsonMiddleware`.
  if (mode === 'structured') {
    const { name, description } = RECEIPT_TOOL;
    tools[name] = tool({ description, inputSchema: receiptSchema, execute: (receipt) => receipt });
  }
  const settings = {
    model: connect(DEFAULT_MODEL, baseURL),
    tools,
    toolChoice: mode === 'structured' ? ('required' as const) : ('auto' as const),
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    maxRetries: MAX_RETRIES,
    // OpenAI's provider waits for output before `firstChunkMs` starts, so `stepMs` is needed too.
    timeout: {
      totalMs: DEADLINE_MS,
      stepMs: stallMs,
      firstChunkMs: stallMs,
      chunkMs: stallMs,
      toolMs: toolTimeoutMs,
    },
    providerOptions: { openai: { parallelToolCalls: false } },
    stopWhen: [
      isStepCount(MAX_STEPS),
      (run: Steps) => resultOf(RECEIPT_TOOL.name, run) !== undefined,
    ],
    // The refund is withdrawn once it has succeeded, as in the docs' "Tool Selection".
    prepareStep: (run: Steps) =>
      resultOf('refund', run)
        ? { activeTools: Object.keys(tools).filter((name) => name !== 'refund') }
        : {},
  };
  const conversationOf = savedByRun((): ModelMessage[] => [{ role: 'user', content: PROMPT }]);

  // `ToolLoopAgent` has no `streamRetries`, so this calls the functions under it.
  return async (runId) => {
    const saved = conversationOf(runId);
    const call = {
      ...settings,
      messages: [...saved],
      onStepEnd: ({ response }: StepResult<ToolSet>) => void saved.push(...response.messages),
    };
    const result =
      mode === 'stream'
        ? streamText({ ...call, streamRetries: MAX_RETRIES, onError() {} })
        : await generateText(call);
    const receipt = resultOf(RECEIPT_TOOL.name, { steps: await result.steps });
    if (receipt) return receipt;
    requireWhole(await result.finishReason);
    return result.text;
  };
};

function resultOf(toolName: string, { steps }: Steps): unknown {
  return steps.flatMap((step) => step.toolResults).find((one) => one.toolName === toolName)?.output;
}
