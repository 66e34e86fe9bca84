import { anySignal } from '@agentrig/internal/signals';
import type { CallOptions, RawToolCall, ToolFailure, ToolResult } from '@agentrig/tools';
import type { TapeCall } from '@agentrig/trace/replay';
import { admitCall, type Run } from './run.js';
import { ToolLoopError } from './tool-loop-error.js';

/** In how many turns a model may ignore the loop guard's warning before its run is ended. */
const MAX_TIMES_IGNORED = 2;

type Gated<Data> = (options: CallOptions) => Promise<ToolResult<Data>>;

/** Scopes, traces and records one call of the gate. A replay never reaches the gate or its store. */
export async function runToolCall<Data>(
  run: Run,
  toolCall: RawToolCall & { readonly name: string },
  options: CallOptions,
  gated: Gated<Data>,
): Promise<ToolResult<Data>> {
  admitCall(run);
  const { name, id, arguments: input } = toolCall;
  const { signal, release } = anySignal(options.signal, ...run.signals);
  const { tenant = run.tenant, context = run.context, turn = run.progress.turn } = options;
  const live = (): Promise<ToolResult<Data>> =>
    gated({ ...options, tenant, context, turn, signal });

  return run.tracer.span('tool_call', { tool: name, tool_call_id: id }, async (span) => {
    const result = await taped(run, { kind: 'tool', name, input, signal }, live).finally(release);
    span.set({ reason: result.reason, repeated: result.repeated });
    if (result.success) return result;
    // A refusal's own text may quote the arguments, which only a recording should hold.
    span.fail(result.cause ?? { name: 'ToolFailure', message: result.reason });
    if ((result.timesIgnored ?? 0) >= MAX_TIMES_IGNORED) {
      run.progress.endedBy ??= new ToolLoopError(name);
    }
    return result;
  });
}

async function taped<Data>(
  run: Run,
  call: TapeCall,
  live: () => Promise<ToolResult<Data>>,
): Promise<ToolResult<Data>> {
  if (!run.tape) return live();
  const result = await run.tape.call(call, async () => withCause(await live(), true));
  return withCause(result, false);
}

/** A failure's `cause` is hidden from JSON, but a binding may hand it on, so a replay needs it. */
function withCause<Data>(result: ToolResult<Data>, enumerable: boolean): ToolResult<Data> {
  if (result.success || !('cause' in result)) return result;
  return Object.defineProperty<ToolFailure>({ ...result }, 'cause', {
    value: result.cause,
    enumerable,
  });
}
