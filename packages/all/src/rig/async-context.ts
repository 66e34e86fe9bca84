import type { AsyncLocalStorage } from 'node:async_hooks';
import type { InContext } from '@agentrig/internal/capture-context';

/** A value that follows the calling code through its promises, timers and callbacks. */
export interface AsyncVariable<Value> {
  get(): Value | undefined;
  /** Gives a function that runs work with `value`, and with the other variables as they are now. */
  setTo(value: Value): InContext;
}

// One for all variables and rigs: before Node 24, every AsyncLocalStorage ever used slows every promise.
let storage: AsyncLocalStorage<ReadonlyMap<object, unknown>> | undefined;

export function hasAsyncContext(): boolean {
  const hooks = !storage && globalThis.process?.getBuiltinModule?.('node:async_hooks');
  if (hooks) storage = new hooks.AsyncLocalStorage();
  return storage !== undefined;
}

/** Where `hasAsyncContext` is false, the variable never has a value. */
export function asyncVariable<Value>(): AsyncVariable<Value> {
  const key = {};
  return {
    get: () => storage?.getStore()?.get(key) as Value | undefined,
    setTo(value) {
      const own = hasAsyncContext() ? storage : undefined;
      const values = new Map(own?.getStore()).set(key, value);
      return (work) => (own ? own.run(values, work) : work());
    },
  };
}
