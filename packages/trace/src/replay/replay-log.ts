// What a replay has done: its calls, how they differed from the recorded ones, and its warnings.

import { printWarning } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import { printable } from '@agentrig/internal/printable';
import { type Difference, Fingerprints } from '../compare/differences.js';
import { showDifference } from '../compare/show-difference.js';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored } from '../encoding/stored.js';
import type { TapeCall } from './recorder.js';
import type { RecordedOutcome } from './recording.js';
import type { ReplayOptions, ReplayWarning } from './replay-options.js';

/** One call that a replay made. */
export interface ReplayedCall {
  /** `model`, `tool`, `step`, `request`, or a kind of your own. */
  readonly kind: string;
  /** The model or the tool. */
  readonly name: string;
  /** The request or the arguments as they are now, redacted. */
  readonly input: unknown;
  /**
   * Where its outcome came from. With `'policies'`, the gate's policies ran again, and the recorded
   * result replaced the tool. `'none'` marks the call at which the replay diverged.
   */
  readonly source: 'recording' | 'policies' | 'live' | 'none';
  /** How it ended, or `'unfinished'` if it has not. */
  readonly outcome: RecordedOutcome;
  /** The result, the error, or the chunks of a stream that did not fail. */
  readonly output: unknown;
}

/** A way in which a replay differs from its recording, and which its options allow. */
export interface ReplayDifference {
  /** Another model, input or result, a call that was not recorded, or a recorded one not made. */
  readonly reason:
    | 'different_model'
    | 'different_input'
    | 'different_outcome'
    | 'unrecorded_call'
    | 'missing_call';
  /** The first call that showed it. A later one that differs in the same way is not listed. */
  readonly call: {
    /** `model`, `tool`, or a kind of your own. */
    readonly kind: string;
    /** The model or the tool. */
    readonly name: string;
  };
  /** Where in the input or the outcome, such as `$.messages[0].content`. `$` is the whole. */
  readonly path: string;
  /** The value at `path` in the recording. */
  readonly recorded: unknown;
  /** The value at `path` now, redacted. */
  readonly actual: unknown;
}

/** A call in the log. Its values stay encoded until they are read, since prompts share their messages. */
export interface LogEntry extends Pick<ReplayedCall, 'kind' | 'name'> {
  readonly input: Stored;
  source: ReplayedCall['source'];
  outcome: RecordedOutcome;
  readOutput?: () => unknown;
}

type Named = Pick<TapeCall, 'kind' | 'name'>;

const CAVEATS = {
  redacted: 'was redacted',
  lost: 'could not be recorded',
  uncompared: 'in its input could not be compared',
};

const CHANGES: Record<ReplayDifference['reason'], string> = {
  different_model: 'got the reply of another model',
  different_input: 'got the reply to another input',
  different_outcome: 'had another outcome',
  unrecorded_call: 'was called with an input that was not recorded',
  missing_call: 'was not called as it had been',
};

export class ReplayLog {
  readonly warnings: ReplayWarning[] = [];
  readonly differences: ReplayDifference[] = [];
  readonly #entries: LogEntry[] = [];
  readonly #listed = new Set<string>();
  readonly #fingerprints = new Fingerprints(new Set());
  readonly #onWarning: NonNullable<ReplayOptions['onWarning']>;

  constructor(onWarning: ReplayOptions['onWarning']) {
    this.#onWarning = onWarning ?? (({ message }) => printWarning(message));
  }

  get calls(): ReplayedCall[] {
    return this.#entries.map(({ kind, name, input, source, outcome, readOutput }) => ({
      kind,
      name,
      input: decodeValue(input),
      source,
      outcome,
      output: readOutput?.(),
    }));
  }

  begin({ kind, name }: Named, input: Stored): LogEntry {
    const entry: LogEntry = { kind, name, input, source: 'none', outcome: 'unfinished' };
    this.#entries.push(entry);
    return entry;
  }

  /** Warns of the parts of a call that the recording could not keep as they were. */
  warnOfFlaws({ kind, name }: Named, reason: keyof typeof CAVEATS, paths: readonly string[]): void {
    if (paths.length === 0) return;
    const where = `${paths.slice(0, 3).join(', ')}${paths.length > 3 ? ', …' : ''}`;
    const message = `The replayed outcome of ${kind} ${name} ${reason === 'uncompared' ? 'may be wrong' : 'differs from the original'}: ${where} ${CAVEATS[reason]}.`;
    this.#warn({ reason, call: { kind, name }, paths, message });
  }

  warnOfUnaskedApprover(name: string): void {
    const message = `A replay never calls approve, which may reach a person, so tool ${name} was taken as approved. To test a rule, put it in validate or needsApproval.`;
    if (this.warnings.some((warning) => warning.message === message)) return;
    this.#warn({ reason: 'assumed', call: { kind: 'tool', name }, paths: [], message });
  }

  warnOfGuessedReply({ kind, name }: Named): void {
    const message = `In the replay, a prompt of ${kind} ${name} matches several parallel recorded calls equally well, so it got the reply of the earliest, which may belong to another branch. Make the prompts match with normalize, or record the run again.`;
    this.#warn({ reason: 'assumed', call: { kind, name }, paths: [], message });
  }

  /** Lists the differences that are new, and warns of them once. */
  addDifferences(
    { kind, name }: Named,
    reason: ReplayDifference['reason'],
    found: Iterable<Difference>,
  ): void {
    const call = { kind, name };
    // Each prompt repeats the edits of the one before.
    const isRepeated = reason === 'different_input' || reason === 'different_model';
    const added = [...found].filter((one) => !isRepeated || this.#isNew(one));
    const [first] = added;
    if (!first) return;
    for (const { path, recorded, actual } of added) {
      const values = { recorded: decodeValue(recorded), actual: decodeValue(actual) };
      this.differences.push({ reason, call, path, ...values });
    }
    const { recorded, actual } = showDifference(first);
    const where = first.path === '$' ? '' : ` at ${first.path}`;
    const others = added.length > 1 ? ` It differs in ${added.length - 1} more places.` : '';
    const message = `In the replay, ${kind} ${name} ${CHANGES[reason]}${where}: recorded ${recorded}, now ${actual}.${others}`;
    const paths = added.map(({ path }) => path);
    this.#warn({ reason: 'changed', call, paths, message: printable(message) });
  }

  #isNew({ path, recorded, actual }: Difference): boolean {
    const key = `${this.#fingerprints.of(recorded)} ${this.#fingerprints.of(actual)} ${path}`;
    if (this.#listed.has(key)) return false;
    this.#listed.add(key);
    return true;
  }

  #warn(warning: ReplayWarning): void {
    this.warnings.push(warning);
    emit(this.#onWarning, warning);
  }
}
