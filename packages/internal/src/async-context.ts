import type { AsyncLocalStorage } from 'node:async_hooks';
import type { InContext } from './capture-context.js';

/** A value that follows the calling code through its promises, timers and callbacks. */
export interface AsyncVariable<Value> {
  get(): Value | undefined;
  /** Gives a function that runs work with `value`, and with the other variables as they are now. */
  setTo(value: Value): InContext;
}

type Storage = AsyncLocalStorage<ReadonlyMap<object | string, unknown>>;

// One for all variables, packages and copies of them: before Node 24, every AsyncLocalStorage ever
// used slows every promise.
const STORAGE = /* @__PURE__ */ Symbol.for('agentrig.async-context.v1');
const host: typeof globalThis & { [STORAGE]?: Storage } = globalThis;
let storage: Storage | undefined;

export function hasAsyncContext(): boolean {
  const hooks = !storage && globalThis.process?.getBuiltinModule?.('node:async_hooks');
  if (hooks) {
    host[STORAGE] ??= new hooks.AsyncLocalStorage();
    storage = host[STORAGE];
  }
  return storage !== undefined;
}

/**
 * Where `hasAsyncContext` is false, the variable never has a value. One with a `sharedName` is the
 * same in every package and every copy of one.
 */
export function asyncVariable<Value>(sharedName?: string): AsyncVariable<Value> {
  const key = sharedName ?? {};
  return {
    get: () => (storage ?? host[STORAGE])?.getStore()?.get(key) as Value | undefined,
    setTo(value) {
      const own = hasAsyncContext() ? storage : undefined;
      const values = new Map(own?.getStore()).set(key, value);
      return (work) => (own ? own.run(values, work) : work());
    },
  };
}
