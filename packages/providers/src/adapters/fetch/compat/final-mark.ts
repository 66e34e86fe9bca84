// Marks an error as final for the retries of LangChain and of the AI SDK, without loading either.
//
// LangChain's `stampRetryable` and `getRetryable` are public, but code that must load without
// LangChain cannot call them, so this depends on the symbol that they use. The AI SDK's
// `isRetryable` is public, but is declared read-only.
//
// Tested on @langchain/core 1.5.1 and ai 7.1.5, by checks/integration/fetch/compat.test.ts.

const LANGCHAIN_RETRYABLE = /* @__PURE__ */ Symbol.for('langchain.errors.retryable');

interface MarkedError {
  readonly [LANGCHAIN_RETRYABLE]?: boolean;
  isRetryable?: boolean;
}

/**
 * Tells the frameworks' own retries to leave an error alone, and returns it. The AI SDK would
 * otherwise send two more requests to an empty account.
 */
export function markFinal(error: unknown): unknown {
  if (!canBeMarked(error)) return error;
  try {
    Object.defineProperty(error, LANGCHAIN_RETRYABLE, { value: false, configurable: true });
    if (error.isRetryable) error.isRetryable = false;
  } catch {
    // A frozen error is thrown as it is.
  }
  return error;
}

/** Whether a retry layer, of this release or an earlier one, has given up on the error. */
export function isMarkedFinal(error: unknown): boolean {
  return canBeMarked(error) && error[LANGCHAIN_RETRYABLE] === false;
}

function canBeMarked(error: unknown): error is MarkedError {
  return typeof error === 'object' && error !== null;
}
