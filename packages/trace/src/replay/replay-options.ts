import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { TraceRedaction } from '../redactor.js';
import type { TapeCall } from './recorder.js';

/** A call that the replay allowed, although it is not exactly as it was in the recorded run. */
export interface ReplayWarning {
  /**
   * - `redacted`: a secret in the outcome was hidden.
   * - `lost`: a value such as a function could not be stored.
   * - `uncompared`: a part of the input, such as a Blob, could not be compared.
   * - `changed`: the call differs in a way that the options allow.
   * - `assumed`: the replay assumed an approval, or guessed which parallel call this is.
   */
  readonly reason: 'redacted' | 'lost' | 'uncompared' | 'changed' | 'assumed';
  /** The call that the warning is about. */
  readonly call: Pick<TapeCall, 'kind' | 'name'>;
  /**
   * The affected paths. They are in the input for `uncompared`, in the input or the outcome for
   * `changed`, and otherwise in the outcome.
   */
  readonly paths: readonly string[];
  /** The warning as a sentence. */
  readonly message: string;
}

/** Options of `new Replayer`. */
export interface ReplayOptions {
  /**
   * With `'order'`, a chat call that matches no recorded one gets the next recorded reply, whatever
   * its prompt or model, and the change is listed in `differences`. Default: `'input'`.
   *
   * - Parallel branches each get the reply to the recorded prompt that shares most of their words.
   * - A recorded failure happens again only for the model that had it.
   * - Tool calls and embeddings must still match by input, and the number of model calls must not
   *   change.
   * - On a raw client the wire format must not change, and a stream cannot replace a whole reply.
   */
  readonly match?: 'input' | 'order' | undefined;
  /** Keys, at any depth of an input, whose values change on every run. */
  readonly ignore?: readonly string[] | undefined;
  /**
   * Rewrites a copy of each input, recorded and new, before they are compared. On long runs,
   * `ignore` is faster.
   */
  readonly normalize?:
    | ((input: unknown, call: Pick<TapeCall, 'kind' | 'name'>) => unknown)
    | undefined;
  /** The tracer's own `redact` list, if it had one. Default: on or off, as it was recorded. */
  readonly redact?: TraceRedaction | undefined;
  /** Called for each call that differs, was redacted or is incomplete. Default: `console.warn`. */
  readonly onWarning?: ((warning: ReplayWarning) => void) | undefined;
}

/** Throws for an option that is unknown or of the wrong type. */
export function checkReplayerOptions(options: ReplayOptions): void {
  checkOptionNames('Replayer', options, ['match', 'ignore', 'normalize', 'redact', 'onWarning']);
  const { match = 'input', ignore = [] } = options;
  if (match !== 'input' && match !== 'order') throw mustBe('match', '"input" or "order"', match);
  if (!Array.isArray(ignore)) throw mustBe('ignore', 'a list of key names', ignore);
  checkFunction('normalize', options.normalize);
  checkFunction('onWarning', options.onWarning);
}
