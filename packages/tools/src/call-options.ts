/** Who a tool call is made for. */
export interface CallOptions<Context = unknown> {
  /** The id of the conversation or run that the call belongs to. */
  readonly scope?: string | undefined;
  /** The customer or account that the call is made for. */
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
  : [
      options: CallOptions<Context> &
        More & {
          /** What the tools receive as `context`. It is required, since they declare its type. */
          readonly context: Context;
        },
    ];

/**
 * The second parameter of every tool callback. If a tool declares a `Context` type, its callers
 * must pass a `context`.
 */
export interface ToolInvocation<Context = unknown> extends CallOptions<Context> {
  /** The name of the tool that was called. */
  readonly toolName: string;
  /** The model's id for this call, if it came with one. */
  readonly callId?: string | undefined;
  /** The caller's `context`. */
  readonly context: Context;
  /** Aborted by the caller's signal and by `timeoutMs`. Absent when there is neither. */
  readonly signal?: AbortSignal | undefined;
  /**
   * For a gate's `once` tool, the key that `once` returned. Other tools and tenants may have the
   * same key, so send `uniqueKey` to outside services.
   */
  readonly idempotencyKey?: string | undefined;
  /**
   * A UUID to send as a service's `Idempotency-Key`. For a `once` tool, it is derived from the
   * tool, the tenant and the `once` key, and is the same in every process. Other tools have one
   * only in a durable run, where it identifies the call and stays the same when the run is resumed.
   */
  readonly uniqueKey?: string | undefined;
}

/** What a tool's callbacks receive about their call. Other options of the caller are left out. */
export function invocationOf<Context>(
  toolName: string,
  callId: string | undefined,
  { scope, tenant, context, signal, turn }: CallOptions<Context>,
): CallOptions<Context> & { toolName: string; callId: string | undefined; context: Context } {
  // The public signatures demand a context wherever `Context` excludes `undefined`.
  return { toolName, callId, scope, tenant, context: context as Context, signal, turn };
}
