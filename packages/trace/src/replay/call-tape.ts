import { mustBe } from '@agentrig/internal/arguments';
import type { ChunkSource } from '@agentrig/internal/observe-stream';

/** A call to something outside the program. */
export interface TapeCall {
  /** What is called: `model`, `tool`, or a kind of your own. */
  readonly kind: string;
  /** The model or the tool. */
  readonly name: string;
  /** All that decides the outcome, such as the request or the arguments. */
  readonly input: unknown;
  /** If it aborts first, its reason is recorded as the outcome, even if the call never settles. */
  readonly signal?: AbortSignal | undefined;
}

export function checkTapeCall(call: TapeCall): void {
  if (typeof call?.kind !== 'string') throw mustBe("A call's kind", 'a string', call?.kind);
  if (typeof call.name !== 'string') throw mustBe("A call's name", 'a string', call.name);
}

/**
 * What a `Recorder` and a `Replayer` both are, so that one program runs under either.
 *
 * @example
 * const order = await tape.call({ kind: 'tool', name: 'lookup', input: args }, () => lookup(args));
 */
export interface CallTape {
  /** The outcome of `live`: a recorder runs it, and a replayer never does. */
  call<Output>(call: TapeCall, live: () => Output | PromiseLike<Output>): Promise<Output>;
  /** The same for chunks. If `live` throws, the first read does. */
  stream<Chunk>(call: TapeCall, live: () => ChunkSource<Chunk>): AsyncIterableIterator<Chunk>;
}
