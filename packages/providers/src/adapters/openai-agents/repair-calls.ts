// Refuses the tool calls that may be cut off or cannot be read, and repairs the others.

import type { CallRepair } from '@agentrig/internal/model-repair';
import { dropTrailing } from '../../fields.js';
import { isInterruption, meaningOf } from '../../read/finish-reason.js';
import { toToolCall } from '../../read/tool-calls.js';
import { rejected } from './compat/rejected-calls.js';
import type { FunctionCall, OutputItem, Turn } from './types.js';

export function repairCalls({ output, finishReason = '' }: Turn, repair: CallRepair): OutputItem[] {
  const last = output.findLast(({ type }) => type === 'function_call');
  if (!last) return output;
  const wasInterrupted = isInterruption(finishReason);
  const wasFiltered = meaningOf(finishReason) === 'content_filter';

  function reviewed(call: FunctionCall): FunctionCall {
    const { callId: id, name, arguments: input } = call;
    const isUnfinished = wasFiltered || call.status === 'incomplete';
    const raw = { id, name, input, isLast: call === last, isUnfinished };
    const { malformed, arguments: value } = toToolCall(raw, wasInterrupted);
    if (!malformed && typeof value !== 'string') {
      // The runner would take no arguments for broken ones.
      return input.trim() === '' ? { ...call, arguments: '{}' } : call;
    }
    const mayBeCut = malformed === 'truncated' && (isUnfinished || wasInterrupted);
    const repaired = mayBeCut ? undefined : repair.repairArguments?.(name, input);
    if (repaired) return { ...call, arguments: JSON.stringify(repaired) };
    const reason = malformed === 'truncated' ? malformed : 'syntax';
    repair.onRejected?.({ attempt: 1, reason });
    return rejected(call, reason);
  }

  const items = output.map((item) => (item.type === 'function_call' ? reviewed(item) : item));
  return wasInterrupted ? withoutLastReasoning(items) : items;
}

/** The Responses API refuses a reasoning item without the item that followed it. */
export function withoutLastReasoning(items: OutputItem[]): OutputItem[] {
  return dropTrailing(items, ({ type }) => type === 'reasoning') as OutputItem[];
}
