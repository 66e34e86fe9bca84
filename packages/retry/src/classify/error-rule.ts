/**
 * What went wrong, as far as it bears on trying again. The first five are retried.
 *
 * A `rate_limit` clears within the hour; a `quota` is an empty account or a daily or monthly cap.
 */
export type ErrorKind =
  | 'rate_limit'
  | 'overloaded'
  | 'timeout'
  | 'transient'
  | 'unknown'
  | 'auth'
  | 'invalid_request'
  | 'context_overflow'
  | 'quota'
  | 'content_filter'
  | 'aborted';

/** What an error says, wherever its SDK and its wrappers put it. */
export interface ErrorFacts {
  /** The failing HTTP status. Network errors and most errors inside a stream have none. */
  readonly status: number | undefined;
  /** Every code, type, reason and class name. */
  readonly codes: readonly string[];
  /** Every message and provider's code, one a line, without links and identifiers in quotes. */
  readonly text: string;
}

/**
 * One row of the classifier's table. It fires when all of its conditions hold.
 *
 * @example
 * const warmingUp: ErrorRule = { name: 'warming-up', kind: 'transient', status: [404], text: /cold/ };
 */
export interface ErrorRule {
  /** Reported as the classification's `rule`. */
  readonly name: string;
  /** The kind of the errors that it matches. */
  readonly kind: ErrorKind;
  /** The status is one of these. `'none'` stands for an error without one. */
  readonly status?: readonly (number | '4xx' | '5xx' | 'none')[] | undefined;
  /** A code, type, reason or class name matches this, or one of these. */
  readonly code?: RegExp | readonly RegExp[] | undefined;
  /** The wording matches this, or one of these. */
  readonly text?: RegExp | readonly RegExp[] | undefined;
  /** The wording does not match this. */
  readonly unless?: RegExp | undefined;
  /** Any other condition. If it throws, the rule does not fire. */
  readonly when?: ((facts: ErrorFacts) => boolean) | undefined;
}

export function fires(rule: ErrorRule, facts: ErrorFacts): boolean {
  const { status, codes, text } = facts;
  const statusClass = status ? `${Math.floor(status / 100)}xx` : 'none';
  try {
    return (
      (rule.status?.some((wanted) => wanted === status || wanted === statusClass) ?? true) &&
      (!rule.code || codes.some((code) => matches(code, rule.code))) &&
      (!rule.text || matches(text, rule.text)) &&
      !matches(text, rule.unless) &&
      (rule.when?.(facts) ?? true)
    );
  } catch {
    return false;
  }
}

/** Uses `search`, since `test` keeps state between calls on a pattern with the `g` flag. */
function matches(text: string, patterns: RegExp | readonly RegExp[] = []): boolean {
  return [patterns].flat().some((pattern) => text.search(pattern) >= 0);
}
