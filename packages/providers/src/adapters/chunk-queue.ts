type Step<Chunk> = IteratorResult<Chunk, undefined>;

/** Chunks that are written without waiting for their reader. A failure comes after all of them. */
export class ChunkQueue<Chunk> {
  // Two stacks, since `shift` takes long on a long array.
  readonly #written: Step<Chunk>[] = [];
  #unread: Step<Chunk>[] = [];
  #ending: Promise<Step<Chunk>> | undefined;
  #waiting: ((step: Step<Chunk> | Promise<Step<Chunk>>) => void) | undefined;

  write(value: Chunk): void {
    const step = { done: false, value } as const;
    if (this.#waiting) this.#waiting(step);
    else this.#written.push(step);
    this.#waiting = undefined;
  }

  /** Ends the chunks as `writing` ends. */
  endWith(writing: Promise<void>): void {
    const ending = writing.then((): Step<Chunk> => ({ done: true, value: undefined }));
    const end = (): void => {
      this.#ending = ending;
      this.#waiting?.(ending);
    };
    ending.then(end, end);
  }

  /** Each read must wait for the one before. */
  read(): Step<Chunk> | Promise<Step<Chunk>> {
    if (this.#unread.length === 0) this.#unread = this.#written.splice(0).reverse();
    return (
      this.#unread.pop() ??
      this.#ending ??
      new Promise((resolve) => {
        this.#waiting = resolve;
      })
    );
  }
}
