/**
 * What went wrong. The first five kinds are retried.
 *
 * - `rate_limit`: a limit per second, minute or hour, even if the message mentions billing.
 * - `overloaded`: the provider has no capacity, as with a 529.
 * - `timeout`: a 408, a 504 or the client's own timeout.
 * - `transient`: a 500, a 502, or a refused or reset connection.
 * - `unknown`: no rule matched.
 * - `auth`: a bad key, or no access to the model.
 * - `invalid_request`: any other 4xx, or a 500 from a chat template.
 * - `context_overflow`: the prompt exceeds the context window, or a whole minute's token limit.
 * - `quota`: the account has no credit, or has reached a daily or monthly cap.
 * - `content_filter`: moderation blocked the request.
 * - `aborted`: an abort, or a LangGraph interrupt.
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

/** The status, codes and messages found in an error and its causes. */
export interface ErrorFacts {
  /** The failing HTTP status. Network errors and most errors inside a stream have none. */
  readonly status: number | undefined;
  /** Every code, type, reason and class name. */
  readonly codes: readonly string[];
  /** Every message and provider's code, one a line, without links and identifiers in quotes. */
  readonly text: string;
}

/**
 * A rule for classifying errors. It matches when all of its conditions hold.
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
  /** The error's text matches this, or one of these. Links and quoted identifiers are left out. */
  readonly text?: RegExp | readonly RegExp[] | undefined;
  /** The error's text does not match this. */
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
