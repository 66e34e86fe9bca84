// Wraps the SDK's tools, and reads what the SDK says of each call.

import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { withAnySignal } from '@agentrig/internal/signals';
import { isObject, isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { Tool, ToolSet } from 'ai';
import { requireAiSdk } from './compat/installed-sdk.js';

/** What the SDK tells a tool of its call. Its own name for this is generic only from version 7. */
type CallDetails = Parameters<NonNullable<Tool<unknown, unknown>['execute']>>[1];

/** A new set with the same types, in which each tool has the fields that `change` gives for it. */
export function wrapTools<Tools extends ToolSet>(
  tools: Tools,
  change: (tool: Tool, name: string) => Partial<Record<keyof Tool, unknown>>,
): Tools {
  requireAiSdk();
  if (!isRecord(tools) || tools instanceof Map || tools instanceof Promise) {
    throw mustBe('tools', 'an object of AI SDK tools by name', tools);
  }
  const entries = Object.entries(tools).map(([name, tool]) => {
    const isUnconverted = readProperty(tool, 'schema') && !readProperty(tool, 'inputSchema');
    if (!isRecord(tool) || isUnconverted) {
      throw mustBe(`tools.${name}`, 'an AI SDK tool, from tool() or toAiSdkTools()', tool);
    }
    // The SDK marks some tools with properties that a spread would drop.
    const fields = {
      ...Object.getOwnPropertyDescriptors(tool),
      ...Object.getOwnPropertyDescriptors(change(tool as Tool, name)),
    };
    return [name, Object.create(Object.getPrototypeOf(tool), fields)];
  });
  return Object.fromEntries(entries);
}

interface Caller {
  readonly signal?: AbortSignal | undefined;
  readonly turn?: string | undefined;
}

/** The SDK gives all the calls of one response the same array of messages, and no other call. */
const turns = /* @__PURE__ */ new WeakMap<object, string>();

/** Refuses a misspelled call option. */
export function checkCallOptions(owner: string, options: unknown): void {
  checkOptionNames(owner, options, ['scope', 'tenant', 'context', 'signal', 'turn']);
}

/** Runs `work` with the user's `CallOptions` and what the SDK tells of this call. */
export function asCaller<Options extends Caller, Result>(
  options: Options,
  given: CallDetails,
  work: (caller: Options) => Promise<Result>,
): Promise<Result> {
  const key = given.messages ?? [];
  const turn = turns.get(key) ?? crypto.randomUUID();
  turns.set(key, turn);
  return withAnySignal(options.signal, given.abortSignal, (signal) =>
    work({ turn, ...options, signal }),
  );
}

/** A set of calls. Providers reuse call ids, so a call is known by its input, an object of its own. */
export class CallSet {
  readonly #inputs = new WeakSet<object>();

  /** Adds the call that has this input. */
  add(input: unknown): void {
    if (isObject(input)) this.#inputs.add(input);
  }

  /** Whether the call that has this input was added. */
  has(input: unknown): boolean {
    return isObject(input) && this.#inputs.has(input);
  }
}

type Execute<Result> = (input: unknown, options: CallDetails) => Result;

/** Wraps one call. `run` runs the tool to its final output. */
type Around = (
  input: unknown,
  options: CallDetails,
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
  return typeof readProperty(value, Symbol.asyncIterator) === 'function';
}
