import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { MessageOutline, ShapeReading } from '@agentrig/providers/internal';

type Role = MessageOutline['role'];

const ROLES = /* @__PURE__ */ new Map<unknown, Role>([
  ['system', 'system'],
  ['developer', 'system'],
  ['human', 'user'],
  ['user', 'user'],
  ['generic', 'user'],
  ['chat', 'user'],
  ['ai', 'assistant'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

/** LangChain takes `['human', 'Hello']` for a message. Anything else is returned as it is. */
export function fromLangChainTuple(message: unknown): unknown {
  const isTuple = ROLES.has(readProperty(message, '0')) && Array.isArray(message);
  return isTuple && message.length === 2 ? { type: message[0], content: message[1] } : message;
}

/** Reads LangChain's messages (live, serialised or stored) and its standard content blocks. */
export function readLangChainShape(node: Record<string, unknown>): ShapeReading | undefined {
  if (node.lc === 1 && Array.isArray(node.id) && isRecord(node.kwargs)) {
    const className = String(node.id.at(-1));
    return readMessage(className.replace(/Message(Chunk)?$/, '').toLowerCase(), node.kwargs);
  }
  const type = typeof node._getType === 'function' ? node._getType() : node.type;
  const isOwnRole = node.role === 'human' || node.role === 'ai';
  const fields = isRecord(node.data) && !('content' in node) ? node.data : node;
  return readMessage(isOwnRole ? node.role : type, fields) ?? readBlock(node);
}

function readMessage(type: unknown, fields: Record<string, unknown>): ShapeReading | undefined {
  const typeRole = ROLES.get(type);
  if (!typeRole || !('content' in fields)) return undefined;
  const role = ROLES.get(fields.role) ?? typeRole;
  const calls = [fields.tool_calls, fields.invalid_tool_calls].flat().filter(isRecord);
  const extras = fields.additional_kwargs;
  return {
    role,
    content: [
      readProperty(extras, 'reasoning_content'),
      withoutCalls(fields.content, calls),
      calls.length > 0 ? calls : readProperty(extras, 'tool_calls'),
    ],
    data: readProperty(extras, 'function_call'),
    ...(role === 'tool' && { result: { id: fields.tool_call_id } }),
  };
}

/** Some integrations list a call both in `tool_calls` and as a block, but send it once. */
function withoutCalls(content: unknown, calls: readonly Record<string, unknown>[]): unknown {
  if (!Array.isArray(content)) return content;
  const ids = new Set(calls.map((call) => call.id).filter(Boolean));
  return content.filter((block) => !ids.has(readProperty(block, 'id')));
}

function readBlock(block: Record<string, unknown>): ShapeReading | undefined {
  const isCall = block.type === undefined || /^(invalid_)?tool_call$/.test(String(block.type));
  if (isCall && typeof block.name === 'string' && 'args' in block) {
    return { call: { id: block.id }, content: block.name, data: block.args };
  }
  switch (block.type) {
    case 'reasoning':
      return typeof block.reasoning === 'string'
        ? { content: block.reasoning, leadsToolLoop: typeof block.signature === 'string' }
        : undefined;
    case 'reasoning_content':
      return { content: readProperty(block.reasoningText, 'text'), leadsToolLoop: true };
    case 'text-plain':
    case 'audio':
    case 'video':
    case 'file':
      return readFile(block);
    default:
      return undefined;
  }
}

function readFile(block: Record<string, unknown>): ShapeReading | undefined {
  // A `file` with one of these is OpenAI's or the AI SDK's.
  if ('file' in block || 'mediaType' in block) return undefined;
  if (typeof block.text === 'string') return { content: block.text };
  return { attachment: { mediaType: block.mimeType ?? block.mime_type, source: block.data } };
}
