import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { HistoryFault } from '@agentrig/internal/history-policy';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ClassifyOptions } from './classify/classify-error.js';
import type { ErrorKind } from './classify/error-rule.js';
import type { RetryStopReason } from './errors.js';
import type { UnusableReplyReason } from './replies/unusable-reply-error.js';
import type { RetryThrottle } from './throttle/retry-throttle.js';

/** What your callback receives for each attempt. */
export interface RetryContext {
  /** Counts from 1. */
  readonly attempt: number;
  /**
   * Pass this to the request. In a stream or under a time limit, it stops following the caller's
   * signal when the attempt ends, so read the response's body inside the callback. Otherwise it is
   * the caller's signal itself.
   */
  readonly signal: AbortSignal;
}

/** The options that retries and fallbacks share. */
export interface RecoveryOptions extends ClassifyOptions {
  /** Ends the call at once, whatever it is waiting for. Its reason is thrown. */
  readonly signal?: AbortSignal | undefined;
  /**
   * Called at most once, when the prompt is too long. Shorten what your callback sends, and it runs
   * once more, beyond `maxAttempts`. Return `false` to decline.
   *
   * In a framework it is called once for each model. It receives the request's `messages` and
   * returns the ones to send instead, as in
   * `(_, { messages = [] }) => fitContext(messages, { maxTokens }).fitted`.
   */
  readonly onContextOverflow?:
    | ((
        error: unknown,
        context: RetryContext & {
          /** The messages that were too long. Only a framework's wrapper gives them. */
          readonly messages?: readonly unknown[] | undefined;
        },
      ) => unknown)
    | undefined;
  /**
   * For the framework and `fetch` wrappers: the provider-run tools that may safely run twice. Name
   * an MCP server by its label and another tool by its type. On the AI SDK, its key in `tools`
   * works too.
   *
   * A request that offers any other hosted tool with side effects is sent again only if it never
   * connected, or got a 4xx other than 408, 409, 424 and 499. These count as having side effects:
   * - an MCP server, unless it is read-only, or always needs approval and is not being approved;
   * - code that runs in an existing container or has network access;
   * - a tool of an unknown type.
   *
   * Search, retrieval, fetching and image generation do not count. Tools that the request does not
   * show, such as those of a stored prompt, cannot be detected.
   */
  readonly safeHostedTools?: readonly string[] | undefined;
  /** Receives an event for each decision. It cannot change the outcome. */
  readonly onEvent?: ((event: RetryEvent) => unknown) | undefined;
}

/** How `retryCall` and `retryStream` try again. */
export interface RetryPolicy extends RecoveryOptions {
  /** Total attempts, including the first. Default 3. */
  readonly maxAttempts?: number | undefined;
  /** The first delay, which doubles with each retry. Default 500. */
  readonly baseDelayMs?: number | undefined;
  /** Where the doubling stops. A server may still ask for a longer wait. Default 30,000. */
  readonly maxDelayMs?: number | undefined;
  /**
   * Waits a random part of each delay. A wait that the server asks for is never shortened, and is
   * lengthened by up to a tenth. Default `true`.
   */
  readonly jitter?: boolean | undefined;
  /**
   * The call fails at once if the server asks for a longer wait. Default `deadlineMs`, or 60,000.
   */
  readonly maxRetryAfterMs?: number | undefined;
  /**
   * Limits the whole call: attempts, waits, the throttle's queue and all of a stream. Default none.
   */
  readonly deadlineMs?: number | undefined;
  /**
   * Limits each attempt, including all of its stream. Time spent waiting for a budget does not
   * count. An attempt that ignores its signal fails on time, but keeps running. Default none.
   */
  readonly attemptTimeoutMs?: number | undefined;
  /**
   * The longest wait for a stream's first or next content. Pings and whitespace are not content.
   * Time spent in your own loop or waiting for a budget does not count. Default none.
   *
   * The framework and `fetch` wrappers also apply it to a non-streamed response once its body has
   * begun. That needs access to the HTTP response, which some models, such as LangChain's Gemini,
   * do not give. Set `attemptTimeoutMs` for those.
   */
  readonly stallMs?: number | undefined;
  /**
   * For the framework and `fetch` wrappers: whether to ask again after a reply that is empty, or
   * that has a tool call written as text. Turn it off if you parse such calls yourself. Default
   * `true`.
   *
   * An empty reply is retried once, and a second one is returned. Media, a refusal, a provider-run
   * tool and an output limit do not count as empty.
   *
   * A call written as text never runs. Two short turns that explain the mistake are added to the
   * retried request only. They are left out if the request is signed, has an idempotency key or
   * ends in a prefilled turn. Quoted markup is ignored, though an unquoted example is recognized
   * mainly in English. Only the first of several choices is checked.
   */
  readonly checkReplies?: boolean | undefined;
  /**
   * For the framework and `fetch` wrappers: how often in a row a reply may repeat one phrase of up
   * to 200 characters. Shorter phrases count as 16 characters long, so the default allows at least
   * 8,000 characters. Lines and data, such as a matrix or base64, may repeat ten times as often
   * unless the output limit ends them. `Infinity` turns the check off. Default 500.
   */
  readonly maxPhraseRepeats?: number | undefined;
  /** The `Throttle` that all callers of this model share. */
  readonly throttle?: RetryThrottle | undefined;
  /** The tokens that each attempt counts toward the throttle's `tokensPerMinute`. Default 0. */
  readonly estimatedTokens?: number | undefined;
  /** Does the waiting between attempts, so that tests and replays can skip it. Default a timer. */
  readonly sleep?: ((delayMs: number, signal: AbortSignal) => unknown) | undefined;
}

/** Options of `withFallback` and `streamWithFallback`. */
export interface FallbackOptions extends RecoveryOptions {
  /** Also move on when the prompt is too long, to a model with a larger window. Default `false`. */
  readonly fallbackOnOverflow?: boolean | undefined;
}

/** How to read a stream's chunks. The defaults know the official SDKs and the frameworks. */
export interface StreamChunkOptions<Chunk> {
  /**
   * Whether a chunk is part of the answer. Chunks before the first content are held back, and are
   * dropped on a retry. By default every chunk is content, except blank deltas and known framing
   * such as `message_start`.
   */
  readonly isContent?: ((chunk: Chunk) => boolean) | undefined;
  /**
   * Returns the error that a chunk reports, or `undefined`. The default recognizes `error` events
   * and parts, `response.failed` and `{ error: { message } }`.
   */
  readonly errorOf?: ((chunk: Chunk) => unknown) | undefined;
  /**
   * Whether a chunk shows that the answer is complete. A stream that closes without such a chunk
   * fails with `TruncatedStreamError`. The default knows OpenAI, Anthropic, Gemini, Bedrock, Ollama
   * and the AI SDK. Other streams, including LangChain's and plain text, may end anywhere.
   */
  readonly isFinal?: ((chunk: Chunk) => boolean) | undefined;
}

/** What `onEvent` receives. Events never hold an error's message, which may quote the prompt. */
export type RetryEvent =
  | {
      /** An attempt failed, and another follows after a delay. */
      readonly type: 'retry.scheduled';
      /** The attempt that failed. */
      readonly attempt: number;
      /** The wait before the next attempt. */
      readonly delayMs: number;
      /** What `classifyError` makes of the failure. */
      readonly kind: ErrorKind;
      /** The name of the rule that decided `kind`. */
      readonly rule: string;
      /** The failure's HTTP status, if it has one. */
      readonly status?: number;
    }
  | {
      /** The failure may be temporary, but no further attempt is allowed. */
      readonly type: 'retry.exhausted';
      /** How many attempts were made and failed. It is 0 if the throttle refused the first. */
      readonly attempts: number;
      /** Which limit stopped the retrying. */
      readonly reason: RetryStopReason;
      /** How long the server or the throttle asked to wait, if that is known. */
      readonly retryAfterMs?: number;
    }
  | {
      /** A reply arrived with a status of success, but is not an answer. */
      readonly type: 'retry.unusable_reply';
      /** The attempt that got the reply, counted from 1. */
      readonly attempt: number;
      /** What is wrong with the reply. `error` means that it reports a failure. */
      readonly reason: UnusableReplyReason | 'error';
    }
  | {
      /** An empty reply is being returned to the caller. */
      readonly type: 'retry.empty_returned';
      /** The attempt that got the reply, counted from 1. */
      readonly attempt: number;
    }
  | {
      /** A call outlasted `stallMs`, which cannot be enforced without the HTTP response. */
      readonly type: 'retry.stall_unchecked';
      /** The attempt that is still under way, counted from 1. */
      readonly attempt: number;
    }
  | {
      /** Neither a retry nor a fallback follows, since these hosted tools may have run. */
      readonly type: 'retry.not_repeated';
      /** The attempt that failed, counted from 1. */
      readonly attempt: number;
      /** The request's hosted tools that may have side effects. */
      readonly toolNames: readonly string[];
    }
  | {
      /** The request that went out differs from the caller's history, which is unchanged. */
      readonly type: 'retry.history_repaired';
      /** The model that the request is for. `undefined` if unknown, as in `repairMessages`. */
      readonly model: string | undefined;
      /** What was wrong, each kind once. */
      readonly repairs: readonly HistoryFault[];
    }
  | {
      /** The prompt was too long, and is sent again now that `onContextOverflow` has run. */
      readonly type: 'retry.context_overflow';
      /** The attempt whose prompt was too long, counted from 1. */
      readonly attempt: number;
    }
  | {
      /** A candidate failed, and the next one takes over. */
      readonly type: 'retry.fallback';
      /** The index of the candidate that failed, counted from 0. */
      readonly from: number;
      /** The index of the candidate that takes over. */
      readonly to: number;
      /** What `classifyError` makes of the failure. */
      readonly kind: ErrorKind;
    }
  | {
      /** A call hit a rate limit, so its throttle holds back all calls. */
      readonly type: 'retry.paused';
      /** How long they wait: as the server asked, or else the throttle's `pauseMs`. */
      readonly pauseMs: number;
    }
  | {
      /** A throttle refuses calls, after too many outages in a row or a failed probe. */
      readonly type: 'retry.circuit_opened';
      /** How long it refuses them before it lets one through as a probe. */
      readonly cooldownMs: number;
    }
  | {
      /** A throttle's probe succeeded, so it admits calls again. */
      readonly type: 'retry.circuit_closed';
    };

type Check = readonly [expectation: string, holds: (value: unknown) => boolean];

/** A check for every option, so that a new option cannot go without one. */
export type Checks<Options> = Readonly<Record<keyof Options, Check>>;

export const COUNT: Check = [
  'a whole number of at least 1',
  (value) => value === Infinity || (Number.isInteger(value) && Number(value) > 0),
];
export const AMOUNT: Check = [
  'a finite number of at least 0',
  (value) => Number.isFinite(value) && Number(value) >= 0,
];
export const LIMIT: Check = ['a number above 0', (value) => typeof value === 'number' && value > 0];
const FLAG: Check = ['true or false', (value) => typeof value === 'boolean'];
export const CALLBACK: Check = ['a function', (value) => typeof value === 'function'];

export function check(name: string, value: unknown, expected: Check): void {
  // Indexed, because destructuring an array is slow enough to show in every call.
  if (!expected[1](value)) throw mustBe(name, expected[0], value);
}

/** Refuses unknown names too: ignoring `maxRetries: 0` would do the opposite of what was meant. */
export function checkOptions(options: unknown, checks: Readonly<Record<string, Check>>): void {
  if (!isRecord(options)) throw mustBe('options', 'an object', options);
  for (const name in options) {
    const value = options[name];
    if (value === undefined) continue;
    const expected = checks[name];
    if (!Array.isArray(expected)) {
      throw invalidArgument(`${name} is not an option. Use ${Object.keys(checks).join(', ')}.`);
    }
    check(name, value, expected);
  }
}

/** The stream options are allowed everywhere, so that one policy can serve calls and streams. */
const SHARED_CHECKS: Checks<RecoveryOptions & StreamChunkOptions<unknown>> = {
  signal: ['an AbortSignal', (value) => readProperty(value, 'aborted') !== undefined],
  rules: [
    'an array of rules, each with a name and a kind',
    (value) => Array.isArray(value) && value.every((rule) => rule?.name && rule.kind),
  ],
  onContextOverflow: CALLBACK,
  safeHostedTools: [
    'an array of names',
    (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
  ],
  onEvent: CALLBACK,
  isContent: CALLBACK,
  isFinal: CALLBACK,
  errorOf: CALLBACK,
};

export const POLICY_CHECKS: Checks<RetryPolicy> = /* @__PURE__ */ Object.assign(
  {
    maxAttempts: COUNT,
    baseDelayMs: AMOUNT,
    maxDelayMs: ['a number of at least 0', (value) => typeof value === 'number' && value >= 0],
    jitter: FLAG,
    maxRetryAfterMs: LIMIT,
    deadlineMs: LIMIT,
    attemptTimeoutMs: LIMIT,
    stallMs: LIMIT,
    checkReplies: FLAG,
    maxPhraseRepeats: COUNT,
    throttle: ['a Throttle', (value) => typeof readProperty(value, 'acquire') === 'function'],
    estimatedTokens: AMOUNT,
    sleep: CALLBACK,
  } satisfies Partial<Checks<RetryPolicy>>,
  SHARED_CHECKS,
);

export const FALLBACK_CHECKS: Checks<FallbackOptions> = /* @__PURE__ */ Object.assign(
  { fallbackOnOverflow: FLAG },
  SHARED_CHECKS,
);

export function checkRetryArguments(callback: unknown, policy: unknown): void {
  check('the callback', callback, CALLBACK);
  checkOptions(policy, POLICY_CHECKS);
}
