import { isPromiseLike } from './unknown-values.js';

/** Calls a user's listener, which must never change an outcome by throwing or rejecting. */
export function emit<Event>(listener: ((event: Event) => unknown) | undefined, event: Event): void {
  try {
    const returned = listener?.(event);
    if (isPromiseLike(returned)) returned.then(undefined, () => {});
  } catch {
    // The only place to report this would be the listener that just failed.
  }
}
