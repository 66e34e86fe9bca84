import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { Playback } from './playback.js';
import type { CallTape, TapeCall } from './recorder.js';
import type { Recording } from './recording.js';
import type { ReplayDivergenceError } from './replay-errors.js';
import type { ReplayDifference, ReplayedCall } from './replay-log.js';
import type { ReplayOptions, ReplayWarning } from './replay-options.js';

/**
 * Answers calls from a recording, without delay, and never runs a live call. Calls match by kind,
 * name and input, in any order. Equal calls get their outcomes in the recorded order, and parallel
 * calls finish in the recorded order. The chunks of parallel streams may interleave differently.
 *
 * Errors keep their fields, class names and `cause`. Dates, maps, sets, BigInts and binary data
 * keep their types. An instance of any other class comes back as plain data, without `#private`
 * fields.
 *
 * @example
 * const tape = new Replayer(await loadRecording('runs/ticket-42.jsonl'));
 * const answer = await tape.run(() => agent(tape));
 */
export class Replayer implements CallTape {
  /** The version of the rules that the recording was made under. */
  readonly rulesVersion: number;
  readonly #playback: Playback;

  constructor(recording: Recording, options: ReplayOptions = {}) {
    this.#playback = new Playback(recording, options);
    this.rulesVersion = this.#playback.rulesVersion;
  }

  /** The first divergence, even if the program caught it. Every later call throws it again. */
  get divergence(): ReplayDivergenceError | undefined {
    return this.#playback.divergence;
  }

  /** The warnings so far, as `onWarning` received them. */
  get warnings(): readonly ReplayWarning[] {
    return this.#playback.log.warnings;
  }

  /** The calls made so far, in their order, with the one that diverged. */
  get calls(): readonly ReplayedCall[] {
    return this.#playback.log.calls;
  }

  /** The differences that `match: 'order'` has allowed so far. */
  get differences(): readonly ReplayDifference[] {
    return this.#playback.log.differences;
  }

  /** Resolves or rejects as the recorded call did. */
  call<Output>(call: TapeCall, live?: () => Output | PromiseLike<Output>): Promise<Output> {
    return this.#playback.call(call, live);
  }

  /** Yields the recorded chunks, then ends or fails as the recorded stream did. */
  stream<Chunk>(call: TapeCall, live?: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk> {
    return this.#playback.stream(call, live);
  }

  /** Throws if the replay diverged, or if a recorded call was never made. */
  finish(): void {
    this.#playback.finish();
  }

  /**
   * Runs `program`, then `finish`. If a divergence made the program fail, this throws the
   * divergence.
   */
  async run<Result>(program: () => Result | PromiseLike<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await program();
    } catch (error) {
      throw this.divergence ?? error;
    }
    this.finish();
    return result;
  }
}
