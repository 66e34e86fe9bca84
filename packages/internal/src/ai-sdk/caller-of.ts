import { anySignal } from '../any-signal.js';
import { checkOptionNames } from '../check-option-names.js';
import type { ExecutionOptions } from './wrap-tools.js';

interface Caller {
  readonly signal?: AbortSignal | undefined;
  readonly turn?: string | undefined;
}

/** The SDK gives all the calls of one response the same array of messages, and no other call. */
const turns = /* @__PURE__ */ new WeakMap<object, string>();

export function checkCaller(owner: string, options: unknown): void {
  checkOptionNames(owner, options, ['scope', 'tenant', 'context', 'signal', 'turn']);
}

/** The user's `CallOptions`, with what the SDK tells of this call. */
export function callerOf<Options extends Caller>(
  options: Options,
  given: ExecutionOptions,
): Options {
  const key = Object(given.messages);
  const turn = turns.get(key) ?? crypto.randomUUID();
  turns.set(key, turn);
  return { turn, ...options, signal: anySignal(options.signal, given.abortSignal) };
}
