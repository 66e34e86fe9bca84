import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import {
  type MessageOutline,
  outlineMessage,
  type ShapeReading,
} from '@agentrig/providers/internal';

/** Outlines a provider's message, the AI SDK's or LangChain's. */
export function outlineAnyMessage(message: unknown): MessageOutline {
  return outlineMessage(fromLangChainTuple(message), [readLangChainShape, readAiSdkShape]);
}

/** Reads the parts of the AI SDK's model messages, provider-level prompts and UI messages. */
function readAiSdkShape(part: Record<string, unknown>): ShapeReading | undefined {
  switch (part.type) {
    case 'tool-call':
      return {
        call: { id: part.toolCallId },
        content: part.toolName,
        data: part.input ?? part.args,
      };
    case 'tool-result':
      return { result: { id: part.toolCallId }, ...readAiSdkOutput(part.output ?? part.result) };
    case 'tool-approval-request':
      return { call: { id: part.approvalId }, result: { id: part.toolCallId } };
    case 'tool-approval-response':
      return { result: { id: part.approvalId }, content: part.reason };
    case 'reasoning':
      return 'text' in part
        ? { content: part.text, leadsToolLoop: isSigned(part.providerOptions) }
        : undefined;
    case 'file':
    case 'reasoning-file':
    case 'media':
    case 'file-data':
    case 'image-data':
      return 'mediaType' in part ? readAiSdkFile(part) : undefined;
    case 'file-url':
    case 'file-id':
    case 'file-reference':
    case 'image-url':
    case 'image-file-id':
    case 'image-file-reference':
      return { attachment: {} };
    case 'step-start':
      return {};
    default:
      return undefined;
  }
}

function readAiSdkOutput(output: unknown): ShapeReading {
  if (!isRecord(output) || !('type' in output && 'value' in output)) return { data: output };
  return output.type === 'content' ? { content: output.value } : { data: output.value };
}

/** `data` is the payload itself, or a tagged `{ type: 'data' | 'url' | 'text', … }`. */
function readAiSdkFile({ data, url, mediaType }: Record<string, unknown>): ShapeReading {
  const text = readProperty(data, 'text');
  if (typeof text === 'string') return { content: text };
  return { attachment: { mediaType, source: readProperty(data, 'data') ?? data ?? url } };
}

/** Thinking that has to be sent back keeps its proof under the name of its provider. */
function isSigned(providerOptions: unknown): boolean {
  return Object.values(providerOptions ?? {}).some(
    (options) => readProperty(options, 'signature') ?? readProperty(options, 'redactedData'),
  );
}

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
function fromLangChainTuple(message: unknown): unknown {
  const isTuple = ROLES.has(readProperty(message, '0')) && Array.isArray(message);
  return isTuple && message.length === 2 ? { type: message[0], content: message[1] } : message;
}

/** Reads LangChain's messages (live, serialised or stored) and its standard content blocks. */
function readLangChainShape(node: Record<string, unknown>): ShapeReading | undefined {
  if (node.lc === 1 && Array.isArray(node.id) && isRecord(node.kwargs)) {
    const className = String(node.id.at(-1));
    return readLangChainMessage(
      className.replace(/Message(Chunk)?$/, '').toLowerCase(),
      node.kwargs,
    );
  }
  const type = typeof node._getType === 'function' ? node._getType() : node.type;
  const isOwnRole = node.role === 'human' || node.role === 'ai';
  const fields = isRecord(node.data) && !('content' in node) ? node.data : node;
  return readLangChainMessage(isOwnRole ? node.role : type, fields) ?? readLangChainBlock(node);
}

function readLangChainMessage(
  type: unknown,
  fields: Record<string, unknown>,
): ShapeReading | undefined {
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

function readLangChainBlock(block: Record<string, unknown>): ShapeReading | undefined {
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
      return readLangChainFile(block);
    default:
      return undefined;
  }
}

function readLangChainFile(block: Record<string, unknown>): ShapeReading | undefined {
  // A `file` with one of these is OpenAI's or the AI SDK's.
  if ('file' in block || 'mediaType' in block) return undefined;
  if (typeof block.text === 'string') return { content: block.text };
  return { attachment: { mediaType: block.mimeType ?? block.mime_type, source: block.data } };
}
