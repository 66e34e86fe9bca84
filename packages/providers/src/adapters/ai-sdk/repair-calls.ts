// Refuses the tool calls that may be cut off or that parsing would change, and repairs the others.

import type { CallRepair } from '@agentrig/internal/model-repair';
import { cameUnderFirstRules } from '@agentrig/internal/rules-version';
import { tryParse } from '../../fields.js';
import { isInterruption, meaningOf } from '../../read/finish-reason.js';
import { holdsRoundedInteger, parsesLossily, showsItsEnd } from '../../read/tool-calls.js';
import { CUT_OFF_NOTICE } from '../repaired-text.js';
import { isClientCall, isWhole, ownReasonOf } from './read-reply.js';
import type { Call } from './repair-answer.js';
import type { Content, Finish, Part, Reply, ToolCallPart } from './types.js';

const CUT_OFF = { attempt: 1, reason: 'truncated' } as const;
const INEXACT = { attempt: 1, reason: 'syntax' } as const;

/** Like the notice of a cut, it is not JSON, so the SDK answers the call with it and runs no tool. */
const INEXACT_NOTICE =
  'The arguments give one key two values, or hold a number that would lose digits, so this call did not run. Send the whole call again';

/** These may overtake a held call, since they are not part of the message whose order must be kept. */
const OVERTAKING = /^(tool-input-|ping$|raw$|error$)/;

/** These providers parse arguments themselves, and close those that were cut off. */
const PARSES_ARGUMENTS = /anthropic|bedrock|google|ollama|gateway/i;

export function repairCallsOfReply(reply: Reply, call: Call, repair: CallRepair): Reply {
  const calls = reply.content.filter(isClientCall);
  const isFirstRules = cameUnderFirstRules(reply);
  if (calls.length === 0 || (isFirstRules && reply.finishReason.unified !== 'length')) return reply;
  const cutOff = isFirstRules ? calls : cutOffAmong(calls, reply, call);
  const content = reviewed(reply.content, cutOff, call, repair);
  const finished = cutOff.length < calls.length ? runningCalls(reply) : reply;
  const isSame = content.every((part, index) => part === reply.content[index]);
  return isSame ? finished : { ...finished, content };
}

/** Holds each call until the stream says how it ended. Its input still streams as it comes. */
export async function* repairCallsOfStream(
  parts: AsyncIterable<Part>,
  call: Call,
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
    if (part.type === 'tool-input-delta') {
      const begun = unfinished.get(part.id);
      if (begun) begun.input += part.delta;
    }
    if (part.type === 'tool-call') unfinished.delete(part.toolCallId);
    if (part.type === 'finish') {
      held = settled(held, [...unfinished.values()], part, call, repair);
      unfinished.clear();
      // Middleware inside this one may yet make a failure of an interruption.
      if (part.finishReason.unified !== 'interrupted') yield* held.splice(0);
    } else if (isClientCall(part) || (held.length > 0 && !OVERTAKING.test(part.type))) {
      held.push(part);
    } else yield part;
  }
  if (last?.type !== 'error') yield* held;
}

/** The held parts and the finish, once that says what becomes of each call. */
function settled(
  held: Part[],
  unfinished: ToolCallPart[],
  finish: Part & Finish,
  call: Call,
  repair: CallRepair,
): Part[] {
  const { unified } = finish.finishReason;
  const isFirstRules = cameUnderFirstRules(finish);
  if (isFirstRules && unified !== 'length' && unified !== 'interrupted') return [...held, finish];
  const isInterrupted = isInterruption(ownReasonOf(finish));
  const dropped = isInterrupted ? unfinished : [];
  const parts = isInterrupted ? held : [...held, ...unparsedAmong(unfinished, held)];
  const calls = parts.filter(isClientCall);
  const cutOff = isFirstRules || !isWhole(finish) ? calls : cutOffAmong(calls, finish, call);
  return [
    ...reviewed([...parts, ...dropped], [...cutOff, ...dropped], call, repair),
    cutOff.length < calls.length ? runningCalls(finish) : finish,
  ];
}

/** Older providers never finish a call whose input is not JSON, and the run would end without it. */
function unparsedAmong(unfinished: ToolCallPart[], held: Part[]): ToolCallPart[] {
  const finished = new Set(held.filter(isClientCall).map(({ input }) => input));
  return unfinished.filter(
    ({ input }) => input !== '' && !finished.has(input) && tryParse(input) === undefined,
  );
}

// After a length stop the SDK runs no tool. But a call that parses, as some providers make a cut one
// do, is still put up for approval or handed to the client, and ends the run with no result. Input
// that is not JSON is the one thing that the SDK answers by itself, and it quotes that input.
function reviewed<Item extends Part | Content>(
  parts: readonly Item[],
  cutOff: readonly ToolCallPart[],
  call: Call,
  repair: CallRepair,
): (Item | ToolCallPart)[] {
  if (cutOff.length > 0) repair.onRejected?.(CUT_OFF);
  return parts.map((part) => {
    if (!isClientCall(part)) return part;
    return cutOff.includes(part)
      ? { ...part, input: CUT_OFF_NOTICE }
      : repaired(part, call, repair);
  });
}

/** As on the other stacks, only the last call can have been cut, and not if it shows its end. */
function cutOffAmong(calls: ToolCallPart[], finish: Finish, { model }: Call): ToolCallPart[] {
  const { unified, raw } = finish.finishReason;
  const reason = ownReasonOf(finish);
  if ((unified === 'other' && !raw) || !isInterruption(reason)) return [];
  // The SDK runs no call after a limit, a filter or an error that it knows.
  if (
    !['stop', 'tool-calls', 'other'].includes(unified) ||
    meaningOf(reason) === 'content_filter'
  ) {
    return calls;
  }
  return calls
    .slice(-1)
    .filter(({ input }) => PARSES_ARGUMENTS.test(model.provider) || !showsItsEnd(input));
}

/** After a reason that it does not know, the SDK would end the run with its calls unanswered. */
function runningCalls<Ending extends Finish>(finish: Ending): Ending {
  const { unified, raw } = finish.finishReason;
  return unified === 'other' ? { ...finish, finishReason: { unified: 'tool-calls', raw } } : finish;
}

function repaired(call: ToolCallPart, { model, params }: Call, repair: CallRepair): ToolCallPart {
  const { toolName, input } = call;
  const parsed = tryParse(input);
  // A string is JSON that was encoded twice only if the tool cannot take a string.
  const isEncoded =
    typeof parsed === 'string' &&
    params.tools?.some(
      (tool) =>
        tool.name === toolName && tool.type === 'function' && tool.inputSchema.type === 'object',
    );
  if (parsed === undefined || isEncoded) {
    const value = repair.repairArguments?.(toolName, input);
    return value ? { ...call, input: JSON.stringify(value) } : call;
  }
  // The SDK reads the input with `JSON.parse`, and some providers have done so once already.
  const mayBeRounded = PARSES_ARGUMENTS.test(model.provider) && holdsRoundedInteger(parsed);
  if (!mayBeRounded && !parsesLossily(input)) return call;
  repair.onRejected?.(INEXACT);
  return { ...call, input: INEXACT_NOTICE };
}
