import type { CallRepair } from '@agentrig/internal/model-repair';
import { isClientCall } from './read-reply.js';
import type { Part, Reply, ToolCallPart } from './types.js';

// After a length stop the SDK runs no tool. But a call that parses, as some providers make a cut one
// do, is still put up for approval or handed to the client, and ends the run with no result. Input
// that is not JSON is the one thing that the SDK answers by itself, and it quotes that input.
const NOTICE =
  'The reply was cut off before its end, so this call did not run. Send the whole call again, shorter if possible';

const CUT_OFF = { attempt: 1, reason: 'truncated' } as const;

/** These may overtake a held call, since they are not part of the message whose order must be kept. */
const OVERTAKING = /^(tool-input-|ping$|raw$|error$)/;

export function refuseCutOffCalls(reply: Reply, repair: CallRepair): Reply {
  if (reply.finishReason.unified !== 'length' || !reply.content.some(isClientCall)) return reply;
  repair.onRejected?.(CUT_OFF);
  return {
    ...reply,
    content: reply.content.map((part) => (isClientCall(part) ? refused(part) : part)),
  };
}

/** Holds each call until the stream says how it ended. Its input still streams as it comes. */
export async function* refuseCutOffParts(
  parts: AsyncIterable<Part>,
  repair: CallRepair,
): AsyncGenerator<Part> {
  let held: Part[] = [];
  const unfinished = new Map<string, ToolCallPart>();
  let last: Part | undefined;
  for await (const part of parts) {
    last = part;
    if (part.type === 'tool-input-start' && !part.providerExecuted) {
      const { id: toolCallId, toolName } = part;
      unfinished.set(toolCallId, { type: 'tool-call', toolCallId, toolName, input: '' });
    }
    if (part.type === 'tool-call') unfinished.delete(part.toolCallId);
    if (part.type === 'finish') {
      const reason = part.finishReason.unified;
      const isCutOff = reason === 'length' || reason === 'interrupted';
      if (isCutOff) held = refusedIn([...held, ...unfinished.values()], repair);
      unfinished.clear();
      held.push(part);
      // Middleware inside this one may yet make a failure of an interruption.
      if (reason !== 'interrupted') yield* held.splice(0);
    } else if (isClientCall(part) || (held.length > 0 && !OVERTAKING.test(part.type))) {
      held.push(part);
    } else yield part;
  }
  if (last?.type !== 'error') yield* held;
}

function refusedIn(parts: Part[], repair: CallRepair): Part[] {
  if (parts.length > 0) repair.onRejected?.(CUT_OFF);
  return parts.map((part) => (isClientCall(part) ? refused(part) : part));
}

function refused(call: ToolCallPart): ToolCallPart {
  return { ...call, input: NOTICE };
}
