let shared: AbortSignal | undefined;

/**
 * A signal that never aborts, for a call that nothing can end. On Node a new signal costs many
 * times more than the rest of a call, so one is shared there. It keeps no listeners, since SDKs
 * leave theirs behind, and as a composite of nothing it keeps no dependent signals either.
 */
export function idleSignal(): AbortSignal {
  if (shared) return shared;
  const signal = AbortSignal.any([]);
  // Edge runtimes, which have no libuv, forbid using one request's signal in another.
  if (globalThis.process?.versions?.uv) shared = Object.assign(signal, { addEventListener() {} });
  return signal;
}
