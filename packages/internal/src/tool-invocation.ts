interface Caller<Context> {
  readonly scope?: string | undefined;
  readonly tenant?: string | undefined;
  readonly context?: Context;
  readonly signal?: AbortSignal | undefined;
  readonly turn?: string | undefined;
}

/** What a tool's callbacks are told of their call. Other options of the caller are left out. */
export function invocationOf<Context>(
  toolName: string,
  callId: string | undefined,
  { scope, tenant, context, signal, turn }: Caller<Context>,
): Caller<Context> & { toolName: string; callId: string | undefined; context: Context } {
  // The public signatures demand a context wherever `Context` excludes `undefined`.
  return { toolName, callId, scope, tenant, context: context as Context, signal, turn };
}
