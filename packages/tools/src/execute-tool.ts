import { anySignal, untilAborted } from '@agentrig/internal/signals';
import { MAX_TIMER_MS } from '@agentrig/internal/timers';
import type { ToolInvocation } from './call-options.js';
import type { AnyTool } from './tool.js';
import { failure, failureFrom } from './tool-failure.js';
import type { ToolResult } from './tool-result.js';

type Executable<Context> = Pick<AnyTool<Context>, 'execute' | 'timeoutMs'>;

/** Receives the promise of a tool that timed out or was aborted, which may yet settle. */
export type OnAbandoned = (work: Promise<unknown>) => void;

/**
 * Runs a tool on checked arguments, within its `timeoutMs`. Rejects only for the caller's abort and
 * for a framework's control flow.
 */
export async function executeTool<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
  onAbandoned?: OnAbandoned,
): Promise<ToolResult> {
  call.signal?.throwIfAborted();
  const limit = startLimit(tool.timeoutMs, call.signal);
  const signal = limit?.signal ?? call.signal;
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
  }
}

/** Gives a signal that aborts with the caller's, or when the time is up. */
function startLimit(
  timeoutMs: number | undefined,
  callerSignal: AbortSignal | undefined,
): { signal: AbortSignal | undefined; stop(): void } | undefined {
  // A limit of 25 days or more is no limit.
  if (timeoutMs === undefined || timeoutMs > MAX_TIMER_MS) return undefined;
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort(new DOMException(`The tool timed out after ${timeoutMs} ms.`, 'TimeoutError'));
  }, timeoutMs);
  const { signal, release } = anySignal(callerSignal, controller.signal);
  return {
    signal,
    stop() {
      clearTimeout(timer);
      release();
    },
  };
}

/** Turns a synchronous throw into a rejection, and any thenable into a native promise. */
function startTool<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
): Promise<unknown> {
  try {
    // `AnyTool` erases the type of the arguments, which the schema has checked.
    return Promise.resolve(tool.execute(args as never, call));
  } catch (thrown) {
    return Promise.reject(thrown);
  }
}
