/**
 * Tells the frameworks' own retry layers, each in its own terms, to leave an error alone. The AI
 * SDK would otherwise send two more requests to an empty account.
 */
export function markFinal(error: unknown): unknown {
  try {
    const target = Object(error);
    Object.defineProperty(target, Symbol.for('langchain.errors.retryable'), {
      value: false,
      configurable: true,
    });
    if (target.isRetryable) target.isRetryable = false;
  } catch {
    // A frozen error is thrown as it is.
  }
  return error;
}
