// Reads the calls of a run as a conversation, whichever stack made them.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asText, withoutFiles } from './as-text.js';
import { History, type NewMessages } from './history.js';
import type { MessagePart } from './message.js';
import { streamedReply, wholeReply } from './reply.js';

/** A call from a recording or a journal. */
export interface ConversationCall {
  /** `model`, `tool`, `step`, `request`, or an application's own kind. */
  readonly kind: string;
  readonly name: string;
  readonly input: unknown;
  readonly isStream?: boolean | undefined;
  /** The result, or a stream's chunks. */
  readonly value?: unknown;
  /** What the call threw, if it did. */
  readonly error?: unknown;
}

/** One call, as text. A model call has messages and a reply, and any other has an input and a result. */
export interface ConversationStep extends NewMessages {
  readonly kind: string;
  readonly name: string;
  readonly reply: readonly MessagePart[];
  /** A tool's arguments. */
  readonly input?: string | undefined;
  readonly result?: string | undefined;
  /** What the call threw, or what the model was told of a tool's failure. */
  readonly error?: string | undefined;
  /** Whether a `once` tool did not run, and an earlier call's result was given. */
  readonly isRepeat?: boolean | undefined;
}

/**
 * One step for each call, in order. With `decodeInput`, the inputs are given as they were stored,
 * and a message that several of them share is decoded once.
 */
export function conversationOf(
  calls: Iterable<ConversationCall>,
  decodeInput: (stored: unknown) => unknown = (input) => input,
): ConversationStep[] {
  const history = new History(decodeInput);
  return Array.from(calls, ({ kind, name, input, isStream, value, error: thrown }) => {
    const error = thrown === undefined ? undefined : withoutFiles(describeThrown(thrown));
    if (kind !== 'model') {
      const given = asText(decodeInput(input) ?? undefined) || undefined;
      const outcome = error === undefined ? outcomeOf(kind, value) : { error };
      return { kind, name, messages: [], earlierMessages: 0, reply: [], input: given, ...outcome };
    }
    const added = history.addRequest(input);
    const reply = isStream && Array.isArray(value) ? streamedReply(value) : wholeReply(value);
    history.addReply(reply);
    return { kind, name, ...added, reply, error };
  });
}

/** A LangChain tool's `output` is also kept. A tool message without an artifact only wraps the data. */
function addsToData(output: unknown): boolean {
  if (output === undefined) return false;
  return !isRecord(output) || output.type !== 'tool' || output.artifact !== undefined;
}

/** A gate's result is wrapped, and a tool that is traced without a gate gives its own. */
function outcomeOf(
  kind: string,
  value: unknown,
): Pick<ConversationStep, 'result' | 'error' | 'isRepeat'> {
  if (value === undefined) return {};
  if (kind === 'tool' && isRecord(value)) {
    const { success, data, repeated, output, ...rest } = value;
    if (success === true && Object.keys(rest).length === 0 && !addsToData(output)) {
      return { result: asText(data), ...(repeated === true && { isRepeat: true }) };
    }
    if (success === false && 'reason' in rest && rest.error) return { error: asText(rest.error) };
  }
  return { result: asText(value) };
}
