import { fieldsExcept, roleNamed, type ShapeReading } from '../../history/outline.js';
import type { HistoryFormat } from '../wire-format.js';

/** A reply is a run of items, and the API refuses a `reasoning` item parted from the rest. */
const REPLY_ITEM = { role: 'assistant', continues: true } as const;

export const openaiResponsesHistory: HistoryFormat = { readShape: readResponsesShape };

/** Reads the input items of the Responses API, and their parts. */
function readResponsesShape(node: Record<string, unknown>): ShapeReading | undefined {
  switch (node.type) {
    case 'message': {
      const role = roleNamed(node.role);
      return { role, content: node.content, continues: role === 'assistant' };
    }
    case 'reasoning':
      return {
        ...REPLY_ITEM,
        content: [node.summary, node.content],
        encrypted: node.encrypted_content,
      };
    case 'compaction':
      // It stands for all that came before it, so it is as lasting as a system prompt.
      return { role: 'system', content: node.content, encrypted: node.encrypted_content };
    case 'image_generation_call':
      return { ...REPLY_ITEM, attachment: {} };
    case 'mcp_approval_request':
      return { ...REPLY_ITEM, call: { id: node.id }, content: node.name, data: node.arguments };
    case 'mcp_approval_response':
      return { role: 'tool', result: { id: node.approval_request_id }, content: node.reason };
    case 'input_text':
    case 'output_text':
    case 'summary_text':
    case 'reasoning_text':
      return { content: node.text };
    case 'input_file':
      return { attachment: { source: node.file_data } };
    case 'input_image':
    case 'input_video':
    case 'output_audio':
    case 'computer_screenshot':
      return { attachment: {} };
    default:
      return typeof node.type === 'string' ? readToolItem(node, node.type) : undefined;
  }
}

/** There are many kinds of tool item, and more with each release, but they are named alike. */
function readToolItem(item: Record<string, unknown>, type: string): ShapeReading | undefined {
  // The OpenAI Agents SDK has the same items, with `callId` and `_call_result`.
  const isOutput = /_(output|call_result)$/.test(type);
  const callId = item.call_id ?? item.callId;
  if (!(isOutput || type.endsWith('_call') || 'call_id' in item)) return undefined;
  const rest = fieldsExcept(item, 'type', 'id', 'call_id', 'status', 'name', 'arguments', 'output');
  const body = { content: [item.name, item.output, rest], data: item.arguments };
  // `local_shell_call_output` names its call in `id`.
  if (isOutput) return { ...body, role: 'tool', result: { id: callId ?? item.id } };
  return {
    ...body,
    ...REPLY_ITEM,
    call: { id: callId },
    ...(item.approval_request_id != null && { result: { id: item.approval_request_id } }),
  };
}
