/** Runs work in the async context that it was made for, wherever it is called. */
export type InContext = <Result>(work: () => Result) => Result;

/** The calling code's whole context: its run, its span, and what other libraries keep there. */
export function captureContext(): InContext {
  const hooks = globalThis.process?.getBuiltinModule?.('node:async_hooks');
  return hooks?.AsyncLocalStorage.snapshot() ?? ((work) => work());
}

/** Keeps a function in the calling code's context, which a queue or a timer would replace. */
export function bindToContext<This, Args extends unknown[], Result>(
  job: (this: This, ...args: Args) => Result,
): (this: This, ...args: Args) => Result {
  const inContext = captureContext();
  return function (...args) {
    return inContext(() => job.apply(this, args));
  };
}
