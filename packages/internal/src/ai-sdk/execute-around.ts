import type { Tool } from 'ai';
import type { ExecutionOptions } from './wrap-tools.js';

type Execute<Result> = (input: unknown, options: ExecutionOptions) => Result;

/** Stands around one call. `run` runs the tool to its final output. */
type Around = (
  input: unknown,
  options: ExecutionOptions,
  run: Execute<Promise<unknown>>,
) => Promise<unknown>;

/**
 * A tool's `execute` with `around` around it. The SDK must be told at once whether there will be
 * preliminary outputs, so they pass only if `execute` is an async generator function or `around`
 * runs it without waiting.
 */
export function executeAround(tool: Tool, around: Around): Execute<unknown> {
  const isGenerator = Object.prototype.toString.call(tool.execute).includes('AsyncGenerator');
  return (input, options) => {
    const progress = new Progress();
    let hasProgress = isGenerator;
    const final = around(input, options, async (checked, given) => {
      const result: unknown = tool.execute?.(checked, given);
      if (!isAsyncIterable(result)) return result;
      hasProgress = true;
      let last: unknown;
      for await (last of result) progress.report(last);
      return last;
    });
    const ended = final.finally(() => progress.end());
    if (!hasProgress) return ended;
    // It is awaited after the preliminary outputs.
    ended.catch(() => {});
    return progress.endingIn(ended);
  };
}

/** The preliminary outputs of one call. A tool that timed out may go on reporting to nobody. */
class Progress {
  readonly #queue: unknown[] = [];
  #hasEnded = false;
  #wake: (() => void) | undefined;

  report(output: unknown): void {
    if (!this.#hasEnded) this.#queue.push(output);
    this.#wake?.();
  }

  end(): void {
    this.#hasEnded = true;
    this.#wake?.();
  }

  async *endingIn(final: Promise<unknown>): AsyncGenerator<unknown> {
    let last: unknown;
    while (this.#queue.length > 0 || !this.#hasEnded) {
      if (this.#queue.length === 0)
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
      for (last of this.#queue.splice(0)) yield last;
    }
    // The SDK takes the last for the result, which after a repeat or in a replay is yet to come.
    const output = await final;
    if (output !== last) yield output;
  }
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof Object(value)[Symbol.asyncIterator] === 'function';
}
