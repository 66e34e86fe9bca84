import type { Part } from './types.js';

/** Registered, because the package that makes a stream is not always the one that reads it. */
const OWN_READER = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.own-reader');

type Step = { readonly done: false; readonly value: Part } | { readonly done: true };

/** What is needed of a stream's reader. Each read must wait for the one before. */
interface PartReader {
  read(): Step | Promise<Step>;
  cancel(reason: unknown): Promise<void>;
}

/** Parts that are written without waiting for their reader. A failure comes after all of them. */
export class PartQueue implements PartReader {
  readonly #onCancel: (reason: unknown) => void;
  // Two stacks, since `shift` takes long on a long array.
  readonly #written: Part[] = [];
  #unread: Part[] = [];
  #ending: Promise<Step> | undefined;
  #waiting: ((step: Step | Promise<Step>) => void) | undefined;

  constructor(onCancel: (reason: unknown) => void) {
    this.#onCancel = onCancel;
  }

  write(value: Part): void {
    if (this.#waiting) this.#waiting({ done: false, value });
    else this.#written.push(value);
    this.#waiting = undefined;
  }

  /** Ends the parts as `writing` ends. */
  endWith(writing: Promise<void>): void {
    const ending = writing.then((): Step => ({ done: true }));
    const end = (): void => {
      this.#ending = ending;
      this.#waiting?.(ending);
    };
    ending.then(end, end);
  }

  read(): Step | Promise<Step> {
    if (this.#unread.length === 0) this.#unread = this.#written.splice(0).reverse();
    const value = this.#unread.pop();
    if (value) return { done: false, value };
    return (
      this.#ending ??
      new Promise((resolve) => {
        this.#waiting = resolve;
      })
    );
  }

  async cancel(reason: unknown): Promise<void> {
    this.#onCancel(reason);
  }

  /** With no queue of its own, because a stream that errors drops what it has queued. */
  toStream(): ReadableStream<Part> {
    const stream = new ReadableStream<Part>(
      {
        pull: async (controller) => {
          const step = await this.read();
          if (step.done) controller.close();
          else controller.enqueue(step.value);
        },
        cancel: this.#onCancel,
      },
      { highWaterMark: 0 },
    );
    return Object.defineProperty(stream, OWN_READER, { value: this });
  }
}

/** A part costs far more through a web stream, so one middleware of ours reads the next directly. */
export function readerOf(stream: ReadableStream<Part>): PartReader {
  return Reflect.get(stream, OWN_READER) ?? stream.getReader();
}
