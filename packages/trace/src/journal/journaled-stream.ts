import type { ModelStream } from '@agentrig/internal/model-layer';
import { type ChunkSource, type Ending, observeStream } from '@agentrig/internal/observe-stream';
import type { Stored } from '../encoding/stored.js';
import type { LiveCall } from './call-scope.js';
import type { Outcome } from './entries.js';
import type { JournalValues } from './journal-values.js';

/**
 * Passes a live stream on, and commits it when it ends. Text flows at once. A tool call and the end
 * of the answer are held back until the commit, since a framework acts on them as they arrive, and
 * a stream that a crash has cut is asked for again and may then call another tool.
 */
export function journaledStream<Chunk>(
  call: LiveCall,
  values: JournalValues,
  request: ModelStream<Chunk>,
  open: () => ChunkSource<Chunk>,
): AsyncIterableIterator<Chunk> {
  const stored: Stored[] = [];
  let reported: unknown;
  let committed: Promise<void> | undefined;

  function outcomeOf(ending: Ending): Outcome {
    const value = values.listOf(stored);
    if (ending.status === 'ok')
      return { value, ...(reported !== undefined && { failure: 'returned' }) };
    if ('error' in ending)
      return { value, ...values.encodeError(ending.error, 'provider'), failure: 'thrown' };
    // What the reader never asked for is not known, so a reader that goes on must not take this for whole.
    const cut = new DOMException('The stream was not read to its end.', 'AbortError');
    return { value, ...values.encodeError(cut, 'provider'), failure: 'thrown' };
  }

  const source = observeStream(open, {
    signal: request.signal,
    onChunk(chunk) {
      const error = request.errorOf?.(chunk);
      reported ??= error || undefined;
      const plain = request.codec ? request.codec.encode(chunk) : chunk;
      stored.push(error ? values.encodeHidingSecrets(plain) : values.encode(plain, 'chunk'));
    },
    onEnd(ending) {
      committed = call.end(() => outcomeOf(ending), 'error' in ending ? ending.error : reported);
      // A reader that has left hears of a failed commit when the run ends.
      committed.catch(() => {});
    },
  });

  function isDecisive(chunk: Chunk): boolean {
    const content = request.contentOf?.(chunk);
    const isCall = content?.hasCall || content?.toolInput;
    return Boolean(
      isCall || content?.ending || request.isFinal?.(chunk) || request.errorOf?.(chunk),
    );
  }

  /** Reads the stream to its end, and gives the chunks that were held back once it is committed. */
  async function* rest(held: Chunk[]): AsyncGenerator<Chunk> {
    let failure: { readonly error: unknown } | undefined;
    try {
      for await (const chunk of source) held.push(chunk);
    } catch (error) {
      failure = { error };
    }
    await committed;
    yield* held;
    if (failure) throw failure.error;
  }

  async function afterCommit<Value>(settle: () => Value | Promise<Value>): Promise<Value> {
    await committed;
    return settle();
  }

  let ending: AsyncGenerator<Chunk> | undefined;

  function pass(
    step: IteratorResult<Chunk>,
  ): IteratorResult<Chunk> | Promise<IteratorResult<Chunk>> {
    if (step.done) return afterCommit(() => step);
    if (!isDecisive(step.value)) return step;
    ending = rest([step.value]);
    return ending.next();
  }

  return {
    next: () =>
      ending?.next() ??
      source.next().then(pass, (error) => afterCommit<never>(() => Promise.reject(error))),
    async return(value) {
      await source.return?.(value);
      return afterCommit(() => ({ done: true, value }));
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
