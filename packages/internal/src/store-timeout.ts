import { checkDuration } from './arguments.js';
import { MAX_TIMER_MS } from './timers.js';
import { isPromiseLike } from './unknown-values.js';

/** How long a store has to answer, unless it sets its own `timeoutMs`. */
export const DEFAULT_STORE_TIMEOUT_MS = 2_000;

/** The limit that a store sets for itself, or the default. `Infinity` means no limit. */
export function storeTimeoutOf(store: { readonly timeoutMs?: number | undefined }): number {
  checkDuration('store.timeoutMs', store.timeoutMs);
  return store.timeoutMs ?? DEFAULT_STORE_TIMEOUT_MS;
}

/**
 * Limits the wait for a store's answer. Any thenable becomes a native promise, which rejects after
 * `timeoutMs`. A plain value is returned as it is, so a store in memory pays for no timer.
 *
 * Giving up does not withdraw the request, so the store may still carry it out later.
 * `onLateAnswer` is called if it does answer after all, whether with a value or with an error.
 */
export function answerWithin<Value>(
  timeoutMs: number,
  answer: Value | PromiseLike<Value>,
  storeName = 'The store',
  onLateAnswer?: () => void,
): Value | Promise<Value> {
  if (!isPromiseLike(answer)) return answer;
  const answered = Promise.resolve(answer as PromiseLike<Value>);
  if (timeoutMs > MAX_TIMER_MS) return answered;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error(`${storeName} did not answer within ${timeoutMs} ms`));
      if (onLateAnswer) answered.then(onLateAnswer, onLateAnswer);
    }, timeoutMs);
    answered.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
