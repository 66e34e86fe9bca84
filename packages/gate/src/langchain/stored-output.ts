// A tool's output is stored for repeats and replays, and compared by the loop guard. So it becomes
// plain data that does not depend on the id of the call.

import { isRecord } from '@agentrig/internal/is-record';
import { readProperty } from '@agentrig/internal/read-property';
import {
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  ToolMessage,
  type ToolMessageFields,
} from '@langchain/core/messages';

/** Marks data that is more than a tool's plain result, and holds the format's version. */
const FORMAT = 'agentrigLangChain';

export type MessageBody = Pick<ToolMessageFields, 'content' | 'artifact'>;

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
  if (!ToolMessage.isInstance(output)) return output;
  const { content, artifact } = output;
  return typeof content === 'string' && artifact === undefined
    ? valueIn(content)
    : storedBody(output);
}

/** `answer` makes the message that answers the present call. */
export function fromStored(stored: unknown, answer: (body: MessageBody) => ToolMessage): unknown {
  if (!isRecord(stored) || stored[FORMAT] !== 1) {
    return answer({
      content: typeof stored === 'string' ? stored : (JSON.stringify(stored) ?? ''),
    });
  }
  const revived = JSON.parse(JSON.stringify(stored), (_key, value) => {
    if (value?.[FORMAT] === 1 && value.message) return answer(value.message);
    return isSerializedMessage(value) ? coerceMessageLikeToMessage(value) : value;
  });
  return stored.command ? toCommand(revived.command) : revived;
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

function storedBody({ content, artifact }: ToolMessage): object {
  return { [FORMAT]: 1, message: { content, artifact } };
}

function isSerializedMessage(value: unknown): value is BaseMessageLike {
  const id = readProperty(value, 'id');
  return readProperty(value, 'lc') === 1 && Array.isArray(id) && id.includes('messages');
}

function isCommand(output: unknown): output is Record<string, unknown> {
  return readProperty(output, 'lg_name') === 'Command';
}

/** LangGraph knows a command by its shape, so this package need not load it. */
function toCommand(fields: Record<string, unknown>): object {
  const { update } = fields;
  const isPairs = Array.isArray(update) && update.every((pair) => pair?.length === 2);
  const pairs = isRecord(update)
    ? Object.entries(update)
    : isPairs
      ? update
      : [['__root__', update]];
  return {
    ...fields,
    lg_name: 'Command',
    lc_direct_tool_output: true,
    _updateAsTuples: () => pairs,
  };
}
