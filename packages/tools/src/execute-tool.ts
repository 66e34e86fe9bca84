import { anySignal } from '@agentrig/internal/any-signal';
import { failure, failureFrom } from '@agentrig/internal/tool-failure';
import { untilAborted } from '@agentrig/internal/until-aborted';
import type { ToolInvocation } from './call-options.js';
import type { AnyTool } from './tool.js';
import type { ToolResult } from './tool-result.js';

/** Timers overflow past this and fire at once. A limit of 25 days or more is no limit. */
const MAX_TIMER_MS = 2 ** 31 - 1;

type Executable<Context> = Pick<AnyTool<Context>, 'execute' | 'timeoutMs'>;

/** Receives the work of a tool that is no longer waited for, and may yet finish. */
export type OnAbandoned = (work: Promise<unknown>) => void;

/** Runs a tool on checked arguments. Rejects only for the caller's abort and for control flow. */
export function executeTool<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
  onAbandoned?: OnAbandoned,
): Promise<ToolResult> {
  const { timeoutMs = Number.POSITIVE_INFINITY } = tool;
  if (call.signal || timeoutMs <= MAX_TIMER_MS)
    return executeWatched(tool, args, call, onAbandoned);
  return start(tool, args, call).then(toSuccess, toFailure);
}

async function executeWatched<Context>(
  tool: Executable<Context>,
  args: unknown,
  call: ToolInvocation<Context>,
  onAbandoned: OnAbandoned | undefined,
): Promise<ToolResult> {
  call.signal?.throwIfAborted();
  const limit = startLimit(tool.timeoutMs);
  const signal = anySignal(call.signal, limit?.signal);
  const work = start(tool, args, { ...call, signal });
  try {
    return toSuccess(await untilAborted(work, signal));
  } catch (thrown) {
    if (!signal?.aborted) return toFailure(thrown);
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

function startLimit(
  timeoutMs: number | undefined,
): { signal: AbortSignal; stop(): void } | undefined {
  if (timeoutMs === undefined || timeoutMs > MAX_TIMER_MS) return undefined;
  const controller = new AbortController();
  const timer = setTimeout(() => {
    controller.abort(new DOMException(`The tool timed out after ${timeoutMs} ms.`, 'TimeoutError'));
  }, timeoutMs);
  return { signal: controller.signal, stop: () => clearTimeout(timer) };
}

function start<Context>(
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

function toSuccess(data: unknown): ToolResult {
  return { success: true, data };
}

function toFailure(thrown: unknown): ToolResult {
  return failureFrom('execution', thrown, undefined);
}
