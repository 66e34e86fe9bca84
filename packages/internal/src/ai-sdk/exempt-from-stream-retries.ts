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
