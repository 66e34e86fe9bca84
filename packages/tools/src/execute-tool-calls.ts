import { checkCount } from '@agentrig/internal/arguments';
import type { ToolCall } from '@agentrig/providers';
import type { CallOptions, CallOptionsParameter } from './call-options.js';
import type { ToolResult } from './tool-result.js';

/** Whatever runs a model's tool calls: a `ToolRegistry`, a gate, or your own wrapper of one. */
export interface ToolExecutor<Context = unknown> {
  /** Runs one call, and returns a failure as a result instead of throwing it. */
  execute(
    toolCall: ToolCall,
    options: CallOptions<Context> & {
      /** The caller's `context`, to pass on to the tool. */
      readonly context: Context;
    },
  ): Promise<ToolResult>;
  /** The most characters of a result that the model is shown. */
  readonly maxResultChars?: number | undefined;
}

/** What `executeToolCalls` takes besides the `CallOptions`. */
export interface ToolConcurrencyOptions {
  /** How many calls run at a time. With 1 they run in order. Default: 8. */
  readonly concurrency?: number | undefined;
}

/**
 * Runs the calls of one model response in parallel, and gives their results in call order.
 * After an abort or an interrupt no more are started, and it rejects once the others have ended.
 *
 * @example
 * const results = await executeToolCalls(registry, extractToolCalls('openai', response));
 */
export function executeToolCalls<Context>(
  executor: ToolExecutor<Context>,
  toolCalls: readonly ToolCall[],
  ...options: CallOptionsParameter<NoInfer<Context>, ToolConcurrencyOptions>
): Promise<ToolResult[]>;
export async function executeToolCalls(
  executor: ToolExecutor,
  toolCalls: readonly ToolCall[],
  { concurrency = 8, ...options }: CallOptions & ToolConcurrencyOptions = {},
): Promise<ToolResult[]> {
  checkCount('concurrency', concurrency, 1);
  const call = { ...options, context: options.context, turn: options.turn ?? crypto.randomUUID() };
  const queue = toolCalls.entries();
  const results: ToolResult[] = [];
  const thrown: unknown[] = [];

  async function work(): Promise<void> {
    try {
      for (const [index, toolCall] of queue) {
        if (thrown.length > 0) return;
        results[index] = await executor.execute(toolCall, call);
      }
    } catch (error) {
      thrown.push(error);
    }
  }

  await Promise.all(Array.from({ length: Math.min(concurrency, toolCalls.length) }, work));
  if (thrown.length > 0) throw thrown[0];
  return results;
}
