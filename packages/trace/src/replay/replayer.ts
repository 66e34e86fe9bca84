import { checkOptionNames } from '@agentrig/internal/check-option-names';
import { emit } from '@agentrig/internal/emit';
import { mustBe } from '@agentrig/internal/invalid-argument';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { printable } from '@agentrig/internal/printable';
import { createRedactor, type Redactor } from '../redact/redactor.js';
import type { CallTape, TapeCall } from './call-tape.js';
import { decodeValue } from './decode-value.js';
import {
  type Comparable,
  isSameTarget,
  missingCall,
  unmatchedCall,
} from './describe-divergence.js';
import { differences, type Leniency } from './differences.js';
import { encodeValue } from './encode-value.js';
import type { RecordedCall, Recording } from './recording.js';
import { type ReplayDivergenceError, ReplayStalledError } from './replay-errors.js';
import type { ReplayOptions, ReplayWarning } from './replay-options.js';

interface Pending extends Comparable {
  readonly recorded: RecordedCall;
}

/**
 * Serves a recording's outcomes at once, and never runs a live call. Calls match by kind, name and
 * input, in any order; equal calls get their outcomes in the order recorded.
 *
 * @example
 * const tape = new Replayer(await loadRecording('runs/ticket-42.jsonl'));
 * const answer = await tape.run(() => agent(tape));
 */
export class Replayer implements CallTape {
  readonly #options: ReplayOptions;
  readonly #redactor: Redactor;
  readonly #ignoredKeys: ReadonlySet<string>;
  readonly #pending: Set<Pending>;
  readonly #warnings: ReplayWarning[] = [];
  #divergence: ReplayDivergenceError | undefined;

  constructor(recording: Recording, options: ReplayOptions = {}) {
    checkOptionNames('Replayer', options, ['ignore', 'normalize', 'redact', 'onWarning']);
    const { ignore = [], redact } = options;
    if (!Array.isArray(recording?.calls))
      throw mustBe('recording', 'what loadRecording resolves to', recording);
    if (!Array.isArray(ignore)) throw mustBe('ignore', 'a list of key names', ignore);
    this.#options = options;
    this.#redactor = createRedactor(redact ?? recording.isRedacted);
    this.#ignoredKeys = new Set(ignore);
    this.#pending = new Set(
      recording.calls.map((call) => ({ ...this.#comparable(call, !!call.chunks), recorded: call })),
    );
  }

  /** The first divergence, even if the program caught it. Every later call throws it again. */
  get divergence(): ReplayDivergenceError | undefined {
    return this.#divergence;
  }

  /** The outcomes served so far that are not quite what the recorded run saw. */
  get warnings(): readonly ReplayWarning[] {
    return this.#warnings;
  }

  /** Resolves or rejects as the recorded call did. */
  async call<Output>(call: TapeCall, _live?: () => Output | PromiseLike<Output>): Promise<Output> {
    return outcomeOf(this.#take(call, false)) as Output;
  }

  /** Yields the recorded chunks, then ends or fails as the recorded stream did. */
  stream<Chunk>(call: TapeCall, _live?: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    // Matched now, as it was recorded when it was opened and not when it was first read.
    const taken = (async () => this.#take(call, true))();
    taken.catch(() => {});
    return (async function* () {
      const recorded = await taken;
      for (const chunk of recorded.chunks ?? []) yield copy(chunk) as Chunk;
      outcomeOf(recorded);
    })();
  }

  /** Throws if the replay diverged, or if a recorded call was never made. */
  finish(): void {
    const [first] = this.#pending;
    if (this.#divergence) throw this.#divergence;
    if (first) throw missingCall(first, this.#pending.size);
  }

  /** Runs `program`, then `finish`. A divergence wins over whatever error it led to. */
  async run<Result>(program: () => Result | PromiseLike<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await program();
    } catch (error) {
      throw this.#divergence ?? error;
    }
    this.finish();
    return result;
  }

  #take(call: TapeCall, isStream: boolean): RecordedCall {
    if (this.#divergence) throw this.#divergence;
    const wanted = this.#comparable(call, isStream);
    const strict = { ignoredKeys: this.#ignoredKeys, maskMatchesAnything: false };
    const hasServedMask = this.#warnings.some(({ reason }) => reason === 'redacted');
    const lenient = { ...strict, maskMatchesAnything: hasServedMask };
    const match = this.#find(wanted, strict) ?? this.#find(wanted, lenient);
    if (!match) {
      this.#divergence = unmatchedCall(wanted, [...this.#pending], lenient);
      throw this.#divergence;
    }
    this.#pending.delete(match);
    this.#warn(match.recorded, 'redacted', 'was redacted');
    this.#warn(match.recorded, 'lost', 'could not be recorded');
    return match.recorded;
  }

  #find(wanted: Comparable, leniency: Leniency): Pending | undefined {
    for (const pending of this.#pending) {
      if (!isSameTarget(pending, wanted)) continue;
      if (differences(pending.input, wanted.input, leniency).next().done) return pending;
    }
    return undefined;
  }

  #comparable({ kind, name, input }: TapeCall, isStream: boolean): Comparable {
    const { normalize } = this.#options;
    let { stored } = encodeValue(input, this.#redactor);
    // The hook gets a copy, and the same kind of copy on both sides.
    if (normalize)
      stored = encodeValue(normalize(decodeValue(stored), { kind, name }), this.#redactor).stored;
    return { kind, name: this.#redactor.text(name), isStream, input: stored };
  }

  #warn(call: RecordedCall, reason: ReplayWarning['reason'], what: string): void {
    const { kind, name, [reason]: paths } = call;
    if (paths.length === 0) return;
    const where = `${paths.slice(0, 3).join(', ')}${paths.length > 3 ? ', …' : ''}`;
    const message = `The replayed outcome of ${kind} ${name} differs from the original: ${where} ${what}.`;
    const warning = { reason, call: { kind, name }, paths, message };
    this.#warnings.push(warning);
    emit(this.#options.onWarning ?? warnOnConsole, warning);
  }
}

function outcomeOf(call: RecordedCall): unknown {
  if (call.outcome === 'ok') return copy(call.value);
  throw call.outcome === 'error' || call.outcome === 'aborted'
    ? copy(call.value)
    : new ReplayStalledError(call);
}

/** Programs change what they are given, and a recording may be replayed again. */
function copy(value: unknown): unknown {
  return decodeValue(encodeValue(value, createRedactor(false)).stored);
}

function warnOnConsole({ message }: ReplayWarning): void {
  console.warn(`agentrig: ${printable(message)}`);
}
