const MAX_QUOTED_LENGTH = 60;

/** A mistake in the calling program. No retry and no model can mend it. */
export function invalidArgument(message: string, options?: ErrorOptions): TypeError {
  return Object.assign(new TypeError(message, options), {
    code: 'AGENTRIG_INVALID_ARGUMENT',
    retryable: false,
  });
}

/** Reads like `maxAttempts must be a whole number of at least 1, got 0.` */
export function mustBe(name: string, expectation: string, actual: unknown): TypeError {
  return invalidArgument(`${name} must be ${expectation}, got ${describeValue(actual)}.`);
}

/** A few words on a value for an error message. Never shows what an object holds. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    const isLong = value.length > MAX_QUOTED_LENGTH;
    return JSON.stringify(isLong ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  return Array.isArray(value) ? 'an array' : 'an object';
}
