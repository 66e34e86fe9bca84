import { causesOf } from '@agentrig/internal/causes';
import { cameUnderFirstRules } from '@agentrig/internal/rules-version';
import { isControlFlow } from '@agentrig/internal/unknown-values';
import { type ErrorKind, type ErrorRule, fires } from './error-rule.js';
import { finalCode } from './final-code.js';
import { isExhaustion, ownCode, readFacts, readHeader } from './read-facts.js';
import { FIRST_RULE_TABLES, RULE_TABLES } from './rules.js';
import { readLimitReset, readWaitHint } from './wait-hint.js';

/** The result of `classifyError`. */
export interface ErrorClassification {
  /** What went wrong. */
  readonly kind: ErrorKind;
  /**
   * Whether the same request may succeed later. The header `x-should-retry: false` makes this
   * false. `x-should-retry: true` makes it true for `auth`, `invalid_request` and `content_filter`.
   */
  readonly retryable: boolean;
  /**
   * How long the server asked the caller to wait, if it did. It comes from the first of
   * `retry-after-ms`, `retry-after`, `x-amz-retry-after`, a field of the body, the message, and a
   * rate limit's reset headers. Google's and Ollama's clients drop the headers.
   */
  readonly retryAfterMs?: number;
  /** The failing HTTP status, if there was one. */
  readonly status?: number;
  /** The name of the rule that fired. */
  readonly rule: string;
}

/** Options of `classifyError`. */
export interface ClassifyOptions {
  /** Your own rules, tried in order before the built-in ones. */
  readonly rules?: readonly ErrorRule[] | undefined;
}

/** An agentrig error that neither a retry nor another model can fix, such as a spent budget. */
export const FINAL_RULE = 'agentrig-final';
export const EXHAUSTED_RULE = 'agentrig-exhausted';

/** Retried if the server says so. It says that of any 429, so a spent quota is not among them. */
const MAY_PASS: readonly ErrorKind[] = ['invalid_request', 'auth', 'content_filter'];

/**
 * Says what an error from an LLM client means, and whether to try again. It never throws.
 *
 * It reads SDK errors, network errors, errors from inside a stream, a `Response`, and plain objects
 * with a status or a code. It follows `cause` and `lastError`. The wording rules cover English and
 * a few Chinese phrases. If none matches, the status decides.
 *
 * @example
 * classifyError({ status: 429, message: 'Rate limit reached. Please try again in 1.5s.' });
 * // { kind: 'rate_limit', retryable: true, retryAfterMs: 1500, status: 429, rule: 'status-429' }
 */
export function classifyError(error: unknown, options?: ClassifyOptions): ErrorClassification {
  const causes = causesOf(error);
  if (causes.some(isControlFlow))
    return { kind: 'aborted', retryable: false, rule: 'control-flow' };

  const finalCodes = causes.flatMap((cause) => finalCode(cause) ?? []);
  if (!finalCodes.every(isExhaustion)) {
    const kind = finalCodes.includes('AGENTRIG_BUDGET_EXCEEDED') ? 'quota' : 'invalid_request';
    return { kind, retryable: false, rule: FINAL_RULE };
  }

  const isExhausted = finalCodes.length > 0;
  const failures = causes.filter((cause) => !isExhaustion(ownCode(cause) ?? ''));
  // A throttle's refusal has no failure behind it, but may say when to come back.
  const facts = readFacts(failures.length > 0 ? failures : causes);
  const isFirstRules = causes.some(cameUnderFirstRules);
  const rules = [options?.rules ?? [], ...(isFirstRules ? FIRST_RULE_TABLES : RULE_TABLES)].flat();
  const rule = rules.find((candidate) => fires(candidate, facts));
  const kind = rule?.kind ?? 'unknown';
  const isLimited = kind === 'rate_limit' && !isFirstRules;
  const retryAfterMs =
    readWaitHint(facts, isFirstRules) ?? (isLimited ? readLimitReset(facts) : undefined);
  const advice = readHeader(facts, 'x-should-retry');
  // The user's own rules, and ours for a request that must not be repeated, outrank the server.
  const isAdvised =
    advice === 'true' &&
    !isFirstRules &&
    MAY_PASS.includes(kind) &&
    !options?.rules?.some((own) => own === rule);
  return {
    kind,
    retryable: (isRetryable(kind) || isAdvised) && !isExhausted && advice !== 'false',
    ...(retryAfterMs !== undefined && { retryAfterMs }),
    ...(facts.status && { status: facts.status }),
    rule: isExhausted ? EXHAUSTED_RULE : (rule?.name ?? 'no-match'),
  };
}

/** The provider's own trouble, as opposed to a limit or a mistake of the caller's. */
export function isOutage(kind: ErrorKind): boolean {
  return kind === 'overloaded' || kind === 'timeout' || kind === 'transient';
}

function isRetryable(kind: ErrorKind): boolean {
  return isOutage(kind) || kind === 'rate_limit' || kind === 'unknown';
}
