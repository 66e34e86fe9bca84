import { checkOptionNames } from '../arguments.js';
import { withAnySignal } from '../signals.js';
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

/** Runs `work` with the user's `CallOptions` and what the SDK tells of this call. */
export function asCaller<Options extends Caller, Result>(
  options: Options,
  given: ExecutionOptions,
  work: (caller: Options) => Promise<Result>,
): Promise<Result> {
  const key = Object(given.messages);
  const turn = turns.get(key) ?? crypto.randomUUID();
  turns.set(key, turn);
  return withAnySignal(options.signal, given.abortSignal, (signal) =>
    work({ turn, ...options, signal }),
  );
}
