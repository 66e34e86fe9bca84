// What the runner does around a function tool, as far as a gate has to know it.
// Tested on @openai/agents 0.20.0.

import { onAbort } from '@agentrig/internal/signals';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { RunContext } from '@openai/agents';
import { shortHash } from '../../../history/repair/short-hash.js';
import type { ToolCallInput } from './tool-invoker.js';

/** The contexts of the runs that a tool has stopped, rather than failed. */
const stopped = /* @__PURE__ */ new WeakSet<RunContext>();

/**
 * What tells a call that a person has approved from every other, also once its run's state has been
 * saved and restored. Providers reuse call ids, but not together with the id of the item.
 */
export function approvedCallKey(toolName: string, call: ToolCallInput): string | undefined {
  const { id = '', callId, namespace } = call.details.toolCall ?? {};
  const qualified = namespace && namespace !== toolName ? `${namespace}.${toolName}` : toolName;
  if (!callId || !call.context.isToolApproved({ toolName: qualified, callId })) return undefined;
  return `approval:${id}:${callId}:${shortHash(call.input)}`;
}

/** From now on, this run's other calls in flight are left to finish. */
export function spareOtherCalls({ context }: ToolCallInput): void {
  stopped.add(context);
}

/** Runs `work` under the call's signal. When one call of a turn throws, the runner aborts the others. */
export async function withCallSignal<Result>(
  { context, details: { signal } }: ToolCallInput,
  work: (signal: AbortSignal | undefined) => Promise<Result>,
): Promise<Result> {
  if (!signal) return work(undefined);
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => {
    const isForSibling = /\bsibling\b/.test(String(readProperty(signal.reason, 'message')));
    if (!isForSibling || !stopped.has(context)) controller.abort(signal.reason);
  });
  try {
    return await work(controller.signal);
  } finally {
    stopListening();
  }
}
