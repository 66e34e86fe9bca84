// The SDK knows its errors by registered symbols, and treats two classes as we need ours treated.
const NO_OUTPUT = /* @__PURE__ */ Symbol.for('vercel.ai.error.AI_NoOutputGeneratedError');
const NEVER_RETRIED = /* @__PURE__ */ Symbol.for('vercel.ai.error.AI_ToolChoiceViolationError');

/**
 * `streamRetries` repeats a call after any error part, which would multiply our attempts and send
 * text twice. It spares one class of error, known by a marker. This lends the marker for that one
 * check, so that it is gone before `onError` could take the error for what it is not.
 */
export function exemptFromStreamRetries(error: unknown): void {
  const target = Object(error);
  Reflect.defineProperty(target, NEVER_RETRIED, {
    configurable: true,
    get() {
      queueMicrotask(() => Reflect.deleteProperty(target, NEVER_RETRIED));
      return true;
    },
  });
}

/**
 * Makes `.text` and the other promises of a result reject with this error. After any other error
 * part they resolve to what an earlier step left. Gives `false` for an error that takes no mark.
 */
export function markAsNoOutput(error: unknown): boolean {
  const mark = { value: true, configurable: true };
  return error === Object(error) && Reflect.defineProperty(Object(error), NO_OUTPUT, mark);
}
