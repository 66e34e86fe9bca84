import { readProperty } from '@agentrig/internal/unknown-values';
import { IncompleteResponseError } from '../../../errors/incomplete-response-error.js';
import type { HttpRequest } from '../read-request.js';
import type { ResponseHead } from '../response-head.js';
import { BodyQueue } from './body-queue.js';
import type { StreamPart, StreamReading } from './stream-reading.js';

type OnHead = (head: ResponseHead, body: ReadableStream<Uint8Array>) => void;

/** The client's end of a stream: hands it the parts, and tells when and why it has left. */
export class Relay {
  readonly #abandoned = new AbortController();
  readonly #satisfied = new AbortController();
  readonly #queue = new BodyQueue((reason) => this.#leave(reason));
  readonly #request: HttpRequest;
  readonly #onHead: OnHead;
  #reading: StreamReading | undefined;

  /** Aborts if the client leaves before the answer is whole. */
  readonly abandoned: AbortSignal = this.#abandoned.signal;
  /** Aborts if it leaves afterwards, as one that breaks at the final event does. That is no failure. */
  readonly satisfied: AbortSignal = this.#satisfied.signal;

  constructor(request: HttpRequest, onHead: OnHead) {
    this.#request = request;
    this.#onHead = onHead;
    if (request.signal?.aborted) this.#onAbort();
    else request.signal?.addEventListener('abort', this.#onAbort);
  }

  pass(part: StreamPart): void {
    const { kind, reading, bytes } = part;
    reading.withheld.delete(part);
    this.#reading = reading;
    if (kind === 'head') this.#onHead(reading.head, this.#queue.body);
    else this.#queue.write(bytes);
  }

  close(): void {
    this.#request.signal?.removeEventListener('abort', this.#onAbort);
    this.#queue.close();
  }

  fail(error: unknown): void {
    this.#request.signal?.removeEventListener('abort', this.#onAbort);
    // Clients take any abort for their own, and end the stream as if it were whole.
    const isAbort = readProperty(error, 'name') === 'AbortError';
    this.#queue.fail(
      isAbort ? Object.assign(new IncompleteResponseError('was aborted'), { cause: error }) : error,
    );
  }

  readonly #onAbort = (): void => {
    const reason = this.#request.signal?.reason;
    this.#queue.abort(reason);
    this.#leave(reason);
  };

  #leave(reason: unknown): void {
    (this.#reading?.isComplete ? this.#satisfied : this.#abandoned).abort(reason);
  }
}
