import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { Playback } from './playback.js';
import type { CallTape, TapeCall } from './recorder.js';
import type { Recording } from './recording.js';
import type { ReplayDivergenceError } from './replay-errors.js';
import type { ReplayDifference, ReplayedCall } from './replay-log.js';
import type { ReplayOptions, ReplayWarning } from './replay-options.js';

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
  readonly #playback: Playback;

  constructor(recording: Recording, options: ReplayOptions = {}) {
    this.#playback = new Playback(recording, options);
    this.rulesVersion = this.#playback.rulesVersion;
  }

  /** The first divergence, even if the program caught it. Every later call throws it again. */
  get divergence(): ReplayDivergenceError | undefined {
    return this.#playback.divergence;
  }

  /** The calls so far that are not quite what the recorded run saw. */
  get warnings(): readonly ReplayWarning[] {
    return this.#playback.log.warnings;
  }

  /** The calls made so far, in their order, with the one that diverged. */
  get calls(): readonly ReplayedCall[] {
    return this.#playback.log.calls;
  }

  /** What `match: 'order'` has let pass so far. */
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

  /** Runs `program`, then `finish`. A divergence wins over whatever error it led to. */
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
