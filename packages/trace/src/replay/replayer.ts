import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { printWarning } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { decodeValue } from '../encoding/decode-value.js';
import { encodeValue } from '../encoding/encode-value.js';
import { FinishingOrder } from '../finishing-order.js';
import { createRedactor, type TraceRedaction } from '../redactor.js';
import { ComparableCalls } from './comparable-calls.js';
import { missingCall, unmatchedCall } from './describe-divergence.js';
import { secretHint } from './lookalikes.js';
import { PendingCalls } from './pending-calls.js';
import { type CallTape, checkTapeCall, type TapeCall } from './recorder.js';
import type { RecordedCall, Recording } from './recording.js';
import { type ReplayDivergenceError, ReplayStalledError } from './replay-errors.js';

/** A replayed outcome that may not be quite what the recorded run saw. */
export interface ReplayWarning {
  /**
   * A secret was hidden, a value such as a function could not be stored, or a part of the input
   * such as a Blob could not be compared.
   */
  readonly reason: 'redacted' | 'lost' | 'uncompared';
  readonly call: Pick<TapeCall, 'kind' | 'name'>;
  /** Where in the outcome or, for `uncompared`, in the input. */
  readonly paths: readonly string[];
  readonly message: string;
}

/** Options of `new Replayer`. */
export interface ReplayOptions {
  /** Keys, at any depth of an input, whose values change on every run. */
  readonly ignore?: readonly string[] | undefined;
  /** Rewrites a copy of each input, recorded and new, before they are compared. */
  readonly normalize?:
    | ((input: unknown, call: Pick<TapeCall, 'kind' | 'name'>) => unknown)
    | undefined;
  /** The tracer's own `redact` list, if it had one. Default: on or off, as it was recorded. */
  readonly redact?: TraceRedaction | undefined;
  /** Told of each outcome that redaction changed or that lacks a part. Default: `console.warn`. */
  readonly onWarning?: ((warning: ReplayWarning) => void) | undefined;
}

const CAVEATS = {
  redacted: 'was redacted',
  lost: 'could not be recorded',
  uncompared: 'in its input could not be compared',
};

/**
 * Serves a recording's outcomes at once, and never runs a live call. Calls match by kind, name and
 * input, in any order; equal calls get their outcomes in the order recorded, and parallel calls
 * finish in the order that they did.
 *
 * @example
 * const tape = new Replayer(await loadRecording('runs/ticket-42.jsonl'));
 * const answer = await tape.run(() => agent(tape));
 */
export class Replayer implements CallTape {
  /** The version of the rules that the recording was made under. */
  readonly rulesVersion: number;
  readonly #options: ReplayOptions;
  readonly #comparable: ComparableCalls;
  readonly #pending: PendingCalls;
  readonly #order: FinishingOrder<RecordedCall>;
  readonly #warnings: ReplayWarning[] = [];
  #divergence: ReplayDivergenceError | undefined;

  constructor(recording: Recording, options: ReplayOptions = {}) {
    checkOptionNames('Replayer', options, ['ignore', 'normalize', 'redact', 'onWarning']);
    const { ignore = [], redact } = options;
    if (!Array.isArray(recording?.calls))
      throw mustBe('recording', 'what loadRecording resolves to', recording);
    if (!Array.isArray(ignore)) throw mustBe('ignore', 'a list of key names', ignore);
    checkFunction('normalize', options.normalize);
    checkFunction('onWarning', options.onWarning);
    this.rulesVersion = recording.rulesVersion ?? 1;
    this.#options = options;
    const ignoredKeys = new Set(ignore);
    this.#comparable = new ComparableCalls({
      redactor: createRedactor(redact ?? recording.isRedacted),
      rulesVersion: this.rulesVersion,
      ignoredKeys,
      normalize: options.normalize,
    });
    this.#order = new FinishingOrder(
      recording.calls.filter(({ chunks }) => !chunks),
      ({ endSeq }) => endSeq ?? Number.MAX_SAFE_INTEGER,
    );
    this.#pending = new PendingCalls(
      recording.calls.map((call) => ({
        ...this.#comparable.of(call, !!call.chunks),
        recorded: call,
      })),
      ignoredKeys,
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
    const recorded = this.#take(call, false);
    await this.#order.turnOf(recorded);
    return outcomeOf(recorded) as Output;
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
    const [first, ...others] = this.#pending.list();
    if (this.#divergence) throw this.#divergence;
    if (first) throw missingCall(first, others.length + 1);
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
    checkTapeCall(call);
    const wanted = this.#comparable.of(call, isStream);
    const recorded = this.#pending.take(wanted, () =>
      secretHint(encodeValue(call.input)),
    )?.recorded;
    if (!recorded) {
      this.#divergence = unmatchedCall(wanted, this.#pending.list(), this.#pending.comparison);
      throw this.#divergence;
    }
    this.#warn(recorded, 'redacted', recorded.redacted);
    this.#warn(recorded, 'lost', recorded.lost);
    this.#warn(recorded, 'uncompared', wanted.uncompared);
    return recorded;
  }

  #warn(
    { kind, name }: RecordedCall,
    reason: ReplayWarning['reason'],
    paths: readonly string[],
  ): void {
    if (paths.length === 0) return;
    const where = `${paths.slice(0, 3).join(', ')}${paths.length > 3 ? ', …' : ''}`;
    const message = `The replayed outcome of ${kind} ${name} ${reason === 'uncompared' ? 'may be wrong' : 'differs from the original'}: ${where} ${CAVEATS[reason]}.`;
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
  return decodeValue(encodeValue(value));
}

function warnOnConsole({ message }: ReplayWarning): void {
  printWarning(message);
}
