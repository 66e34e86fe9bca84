import type { RunnableConfig } from '@langchain/core/runnables';
import { checkOptionNames } from '../../arguments.js';
import { KNOWS_CALLER } from '../../knows-caller.js';
import { readProperty } from '../../unknown-values.js';

/** Who a tool call is made for. */
export interface Caller<Context> {
  /** One conversation or run. Default: the graph's `thread_id`. */
  readonly scope?: string | undefined;
  /** Whose data this is. */
  readonly tenant?: string | undefined;
  /** Handed to every callback of the tool. Default: the graph's `context`. */
  readonly context?: Context;
}

/** The caller, or how to read it from the config that the graph was invoked with. */
export type CallerOptions<Context> =
  Caller<Context> | ((config: RunnableConfig & { readonly context?: unknown }) => Caller<Context>);

export function checkCallerOptions<Context>(owner: string, options: CallerOptions<Context>): void {
  if (typeof options !== 'function')
    checkOptionNames(owner, options, ['scope', 'tenant', 'context']);
}

export function callerOf<Context>(
  gate: object,
  config: RunnableConfig,
  options: CallerOptions<Context>,
): Caller<Context> & { readonly context: Context; readonly signal: AbortSignal | undefined } {
  const thread = config.configurable?.thread_id;
  const scope = thread == null ? undefined : String(thread);
  const ofGraph = KNOWS_CALLER.readFrom(gate)
    ? {}
    : { scope, context: readProperty(config, 'context') };
  const caller = { ...ofGraph, ...(typeof options === 'function' ? options(config) : options) };
  // A graph's context has the type that its tools were written for.
  return { ...caller, context: caller.context as Context, signal: config.signal };
}
