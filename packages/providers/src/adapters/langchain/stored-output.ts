// A tool's output is stored for repeats and replays, and compared by the loop guard. So it becomes
// plain data that does not depend on the id of the call.

import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import {
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  ToolMessage,
  type ToolMessageFields,
} from '@langchain/core/messages';
import { isCommand, StoredCommand } from './compat/command.js';

/** Marks data that is more than a tool's plain result, and holds the format's version. */
const FORMAT = 'agentrigLangChain';

/** A tool's message without what ties it to one call. */
export type MessageBody = Pick<ToolMessageFields, 'content' | 'artifact' | 'status'>;

/** A tool's output as plain data. */
export function toStored(output: unknown, callId: string): unknown {
  if (isCommand(output)) {
    const { update, goto, graph } = output;
    const json = JSON.stringify(
      { update, goto, graph },
      function (this: Record<string, unknown>, key, value) {
        const original = this[key];
        const isAnswer = ToolMessage.isInstance(original) && original.tool_call_id === callId;
        return isAnswer ? storedBody(original) : value;
      },
    );
    return { [FORMAT]: 1, command: JSON.parse(json) };
  }
  if (!ToolMessage.isInstance(output)) return valueIn(textOf(output));
  const { content, artifact, status } = output;
  const isPlain = typeof content === 'string' && artifact === undefined && status !== 'error';
  return isPlain ? valueIn(content) : storedBody(output);
}

/** The output that `toStored` was given. `answer` makes the message that answers the present call. */
export function fromStored(stored: unknown, answer: (body: MessageBody) => ToolMessage): unknown {
  if (!isRecord(stored) || stored[FORMAT] !== 1) {
    return answer({ content: textOf(stored) });
  }
  const revived = JSON.parse(JSON.stringify(stored), (_key, value) => {
    if (value?.[FORMAT] === 1 && value.message) return answer(value.message);
    return isSerializedMessage(value) ? coerceMessageLikeToMessage(value) : value;
  });
  return stored.command ? new StoredCommand(revived.command) : revived;
}

/** The value that LangChain wrote as this text, if it would write the value the same way again. */
export function valueIn(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const isPlain = typeof value === 'object' && value !== null && !(FORMAT in value);
    return isPlain && JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}

/** As a tool node writes a result. */
function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function storedBody({ content, artifact, status }: ToolMessage): object {
  return { [FORMAT]: 1, message: { content, artifact, status } };
}

function isSerializedMessage(value: unknown): value is BaseMessageLike {
  const id = readProperty(value, 'id');
  return readProperty(value, 'lc') === 1 && Array.isArray(id) && id.includes('messages');
}
