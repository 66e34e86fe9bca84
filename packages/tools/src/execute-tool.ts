import { anySignal, untilAborted } from '@agentrig/internal/signals';
import { MAX_TIMER_MS } from '@agentrig/internal/timers';
import { failure, failureFrom } from '@agentrig/internal/tool-failure';
import type { ToolInvocation } from './call-options.js';
import type { AnyTool } from './tool.js';
import type { ToolResult } from './tool-result.js';
import type { OnAbandoned } from './tool-run-hooks.js';

type Executable<Context> = Pick<AnyTool<Context>, 'execute' | 'timeoutMs'>;

/** Whether the call has neither a signal nor a time limit, so that it can only end by itself. */
export function isUnbounded<Context>(
  { timeoutMs = Number.POSITIVE_INFINITY }: Executable<Context>,
  { signal }: ToolInvocation<Context>,
): boolean {
  return !signal && timeoutMs > MAX_TIMER_MS;
}

/** Runs a tool on checked arguments. Rejects only for the caller's abort and for control flow. */
export async function executeTool<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
  onAbandoned?: OnAbandoned,
): Promise<ToolResult> {
  call.signal?.throwIfAborted();
  const limit = startLimit(tool.timeoutMs);
  const { signal, release } = anySignal(call.signal, limit?.signal);
  const work = startTool(tool, args, { ...call, signal });
  try {
    return { success: true, data: await untilAborted(work, signal) };
  } catch (thrown) {
    if (!signal?.aborted) return failureFrom('execution', thrown, undefined);
    onAbandoned?.(work);
    call.signal?.throwIfAborted();
    return failure(
      'timeout',
      `The tool timed out after ${tool.timeoutMs} ms. It had started, and may still take effect.`,
    );
  } finally {
    limit?.stop();
    release();
  }
}

function startLimit(
  timeoutMs: number | undefined,
): { signal: AbortSignal; stop(): void } | undefined {
  // A limit of 25 days or more is no limit.
  if (timeoutMs === undefined || timeoutMs > MAX_TIMER_MS) return undefined;
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort(new DOMException(`The tool timed out after ${timeoutMs} ms.`, 'TimeoutError'));
  }, timeoutMs);
  return { signal: controller.signal, stop: () => clearTimeout(timer) };
}

export function startTool<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
): Promise<unknown> {
  try {
    // The schema has vouched for the type that `AnyTool` forgot.
    return Promise.resolve(tool.execute(args as never, call));
  } catch (thrown) {
    return Promise.reject(thrown);
  }
}
