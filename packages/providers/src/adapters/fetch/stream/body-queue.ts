/** A body that is written without waiting for its reader, and that fails only after all it was given. */
export class BodyQueue {
  readonly body: ReadableStream<Uint8Array>;
  /** Absent once the body has ended. */
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #failure: { readonly error: unknown } | undefined;

  constructor(onCancel: (reason: unknown) => void) {
    this.body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#controller = controller;
        },
        pull: () => this.#failIfDrained(),
        cancel: (reason) => {
          this.#controller = undefined;
          onCancel(reason);
        },
      },
      { highWaterMark: 0 },
    );
  }

  write(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#controller?.enqueue(bytes);
  }

  close(): void {
    this.#controller?.close();
    this.#controller = undefined;
  }

  fail(error: unknown): void {
    this.#failure = { error };
    this.#failIfDrained();
  }

  /** Fails at once, dropping what is unread, as an aborted `fetch` does. */
  abort(reason: unknown): void {
    this.#controller?.error(reason);
    this.#controller = undefined;
  }

  #failIfDrained(): void {
    if (this.#failure && this.#controller?.desiredSize === 0) this.abort(this.#failure.error);
  }
}
