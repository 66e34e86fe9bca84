import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from '@langchain/core/messages';
import { wasInterrupted } from './broken-calls.js';
import { rewriteReply } from './rewrite-reply.js';

const CUT_OFF =
  'The arguments were cut off before their end, so the tool was not run. Call it again with complete arguments, shorter if you can.';
const UNREADABLE =
  'The arguments are not a complete JSON object, so the tool was not run. Call it again with valid JSON.';

/**
 * The history as the model should see it: each of its invalid calls is a call again, with an error
 * as its result. Routers and tool nodes pass over such calls, so the state never holds that result.
 */
export function answerBrokenCalls(messages: readonly BaseMessage[]): BaseMessage[] {
  const answered: BaseMessage[] = [];
  let owed: ToolMessage[] = [];
  for (const [position, message] of messages.entries()) {
    if (ToolMessage.isInstance(message)) {
      owed = owed.filter((result) => result.tool_call_id !== message.tool_call_id);
    } else {
      answered.push(...owed.splice(0));
    }
    if (!AIMessage.isInstance(message) || !message.invalid_tool_calls?.length) {
      answered.push(message);
      continue;
    }
    const restored = message.invalid_tool_calls.map(
      ({ id, name, args }, index): Required<ToolCall> => ({
        type: 'tool_call',
        id: id || `invalid_${position}_${index}`,
        name: name || 'unnamed',
        args: { INVALID_JSON: args ?? '' },
      }),
    );
    const content = JSON.stringify({ error: wasInterrupted(message) ? CUT_OFF : UNREADABLE });
    answered.push(rewriteReply(message, { calls: [...(message.tool_calls ?? []), ...restored] }));
    owed = restored.map(
      ({ id, name }) => new ToolMessage({ tool_call_id: id, name, content, status: 'error' }),
    );
  }
  return [...answered, ...owed];
}
