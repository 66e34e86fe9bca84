// Keeps Mastra from running a tool call that output repair has refused, and tells the model why.
//
// Mastra guesses at arguments that are not JSON, and builds a call from its deltas if the stream ends
// without one. It also ends the run at a length stop, before the model has read what went wrong.

import { tryParse } from '../../fields.js';
import { isClientCall } from '../ai-sdk/read-reply.js';
import type { Finish, Part, Reply, ToolCallPart } from '../ai-sdk/types.js';
import { CUT_OFF_NOTICE } from '../repaired-text.js';
import type { PromptPart } from './compat/prompt-stamps.js';

const UNREADABLE =
  'The arguments are not valid JSON, or have more than one reading, so this call did not run. Send the whole call again';

export function refuseCallsOfReply(reply: Reply): Reply {
  if (!reply.content.some((part) => isClientCall(part) && isRefused(part))) return reply;
  const content = reply.content.map((part) =>
    isClientCall(part) && isRefused(part) ? withoutInput(part) : part,
  );
  return goingOn({ ...reply, content });
}

/** Gives a function that takes each part of one stream, and hands `send` what Mastra should get. */
export function callRefuser(send: (part: Part) => void): (part: Part) => void {
  const ends = new Map<string, Part>();
  let hasRefused = false;
  return (part) => {
    if (part.type === 'tool-input-end') ends.set(part.id, part);
    else if (part.type === 'finish') send(hasRefused ? goingOn(part) : part);
    else if (part.type !== 'tool-call') send(part);
    else {
      const end = ends.get(part.toolCallId);
      if (end) send(end);
      const refuses = isClientCall(part) && isRefused(part);
      hasRefused ||= refuses;
      send(refuses ? withoutInput(part) : part);
    }
  };
}

/** The result of a refused call, with the reason in place of Mastra's words. */
export function withRefusalReason(part: PromptPart): PromptPart {
  const reason = refusalIn(part);
  if (reason === undefined || part.type !== 'tool-result') return part;
  return { ...part, output: { type: 'error-text', value: `${reason}.` } };
}

/** Why the call that this part belongs to was refused, if it was. */
export function refusalIn({ providerOptions }: PromptPart): string | undefined {
  const reason = providerOptions?.agentrig?.refusal;
  return typeof reason === 'string' ? reason : undefined;
}

function isRefused({ input }: ToolCallPart): boolean {
  return input !== '' && tryParse(input) === undefined;
}

/** Mastra runs no call without input. It keeps a call's metadata, and sends it back in the next prompt. */
function withoutInput(call: ToolCallPart): ToolCallPart {
  const refusal = call.input === CUT_OFF_NOTICE ? CUT_OFF_NOTICE : UNREADABLE;
  return {
    ...call,
    input: '',
    providerMetadata: { ...call.providerMetadata, agentrig: { refusal } },
  };
}

function goingOn<Ending extends Finish>(ending: Ending): Ending {
  return { ...ending, finishReason: { unified: 'tool-calls', raw: ending.finishReason.raw } };
}
