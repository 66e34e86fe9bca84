import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { TraceRedaction } from '../redactor.js';
import type { TapeCall } from './recorder.js';

/** Something that a replay went on from, although it is not quite what the recorded run saw. */
export interface ReplayWarning {
  /**
   * A secret was hidden, a value such as a function could not be stored, a part of the input such as
   * a Blob could not be compared, the call differs in a way that the options allow, or the
   * replay had to assume an approval or which parallel call this is.
   */
  readonly reason: 'redacted' | 'lost' | 'uncompared' | 'changed' | 'assumed';
  readonly call: Pick<TapeCall, 'kind' | 'name'>;
  /** Where in the outcome or, for `uncompared`, in the input. For `changed`, in either. */
  readonly paths: readonly string[];
  readonly message: string;
}

/** Options of `new Replayer`. */
export interface ReplayOptions {
  /**
   * `'order'` serves a chat model's replies in their order whatever the prompt or the model, and
   * lists what differed. Other calls still match by input. Default: `'input'`.
   */
  readonly match?: 'input' | 'order' | undefined;
  /** Keys, at any depth of an input, whose values change on every run. */
  readonly ignore?: readonly string[] | undefined;
  /** Rewrites a copy of each input, recorded and new, before they are compared. */
  readonly normalize?:
    | ((input: unknown, call: Pick<TapeCall, 'kind' | 'name'>) => unknown)
    | undefined;
  /** The tracer's own `redact` list, if it had one. Default: on or off, as it was recorded. */
  readonly redact?: TraceRedaction | undefined;
  /** Told of each call that differs, was redacted or lacks a part. Default: `console.warn`. */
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
