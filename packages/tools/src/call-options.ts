/** Who a tool call is made for. */
export interface CallOptions<Context = unknown> {
  /** One conversation or run. */
  readonly scope?: string | undefined;
  /** Whose data this is. */
  readonly tenant?: string | undefined;
  /** Your own value, handed to every callback of the tool and never shown to the model. */
  readonly context?: Context;
  /** Stops the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** The same for all calls of one model response. `executeToolCalls` and `handleResponse` set it. */
  readonly turn?: string | undefined;
}

/** The options of a call as a rest parameter: required, with `context`, if the tools need one. */
export type CallOptionsParameter<Context, More = unknown> = undefined extends Context
  ? [options?: CallOptions<Context> & More]
  : [options: CallOptions<Context> & More & { readonly context: Context }];

/** The second parameter of every tool callback. */
export interface ToolInvocation<Context = unknown> extends CallOptions<Context> {
  readonly toolName: string;
  /** The model's id for this call, if it came with one. */
  readonly callId?: string | undefined;
  readonly context: Context;
  /** Aborted by the caller's signal and by `timeoutMs`. Absent when there is neither. */
  readonly signal?: AbortSignal | undefined;
  /** In the `execute` of a gate's `once` tool, the bare business key. Other tools and tenants may share it. */
  readonly idempotencyKey?: string | undefined;
  /**
   * A UUID to send as a service's `Idempotency-Key`. In the `execute` and `reconcile` of a `once` tool
   * it stands for the tool, the tenant and the business key, in every process. Any other tool has one
   * only in a durable run, where it stands for the call and stays the same when the run is resumed.
   */
  readonly uniqueKey?: string | undefined;
}

/** What a tool's callbacks are told of their call. Other options of the caller are left out. */
export function invocationOf<Context>(
  toolName: string,
  callId: string | undefined,
  { scope, tenant, context, signal, turn }: CallOptions<Context>,
): CallOptions<Context> & { toolName: string; callId: string | undefined; context: Context } {
  // The public signatures demand a context wherever `Context` excludes `undefined`.
  return { toolName, callId, scope, tenant, context: context as Context, signal, turn };
}
