// Reads a message of any provider or framework by its shape, to be shown. Nothing is decided by it,
// so a shape that it does not know is shown as JSON.

import { isRecord } from '@agentrig/internal/unknown-values';
import { asText, describeAttachment, isInlineFile, withoutFiles } from './as-text.js';

type Fields = Record<string, unknown>;

/** One thing that a message holds. */
export interface MessagePart {
  readonly type: 'text' | 'reasoning' | 'tool_call' | 'tool_result' | 'attachment' | 'data';
  /** The tool of a call, or of a result that names it. */
  readonly name?: string | undefined;
  /** For an attachment, its name and type. It may hold control characters. */
  readonly text: string;
}

/** A message in the same terms for every stack. */
export interface ConversationMessage {
  /** `system`, `user`, `assistant`, `tool`, or an application's own word. */
  readonly role: string;
  readonly parts: readonly MessagePart[];
}

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['developer', 'system'],
  ['function', 'tool'],
]);

const ATTACHMENT_TYPE =
  /^(?:input_|output_)?(?:image|audio|video|file|document|media)(?:[_-](?:url|data|id))?$|^(?:computer_screenshot|image_generation_call|text-plain)$/;
const ATTACHMENT_KEYS = ['inlineData', 'inline_data', 'fileData', 'file_data'];
const BEDROCK_MEDIA = ['image', 'video', 'audio', 'document'];
const RESULT_TYPE = /(?:tool[_-]result|call_output|call_result)$/;
const CALL_TYPE = /(?:tool_use|[_-]call)$/;

export function readMessage(message: unknown, defaultRole: string): ConversationMessage {
  const parts = partsOf(message);
  const { role, type } = isRecord(message) ? message : ({} as Fields);
  if (parts.length > 0 && parts.every(({ type }) => type === 'tool_result')) {
    return { role: 'tool', parts };
  }
  if (typeof role === 'string' && defaultRole !== 'system') {
    return { role: ROLES.get(role) ?? role, parts };
  }
  // The Responses API has the model's calls and reasoning as items with no role.
  const isModelItem = typeof type === 'string' && (type === 'reasoning' || CALL_TYPE.test(type));
  return { role: isModelItem ? 'assistant' : defaultRole, parts };
}

export function partsOf(value: unknown): MessagePart[] {
  if (value === undefined || value === null || value === '') return [];
  if (typeof value === 'string') return [{ type: 'text', text: withoutFiles(value) }];
  if (Array.isArray(value)) return value.flatMap(partsOf);
  const known = isRecord(value) && (inMessage(value) ?? inToolPart(value) ?? inPlainPart(value));
  return known || [{ type: 'data', text: asText(value) }];
}

function inMessage(node: Fields): MessagePart[] | undefined {
  const { role, content, message, parts } = node;
  if (Array.isArray(parts)) return partsOf(parts);
  // A reply's choice, candidate or generation.
  if (isRecord(message)) return partsOf({ ...message, role: 'assistant' });
  if (isRecord(content) && Array.isArray(content.parts)) return partsOf(content);
  if (typeof role !== 'string' || RESULT_TYPE.test(String(node.type))) return undefined;
  if (role === 'tool' || role === 'function') {
    const inner = partsOf(content);
    const hasResults = inner.some(({ type }) => type === 'tool_result');
    return hasResults ? inner : result(node.name ?? node.tool_name, content);
  }
  const extra = isRecord(node.additional_kwargs) ? node.additional_kwargs : node;
  const calls = [node.tool_calls ?? node.toolCalls, node.invalid_tool_calls, node.function_call];
  const inContent = partsOf([content, node.refusal]);
  // LangChain may have the same calls in the content, in the provider's shape.
  const hasCalls = inContent.some(({ type }) => type === 'tool_call');
  return [
    ...reasoning(extra.reasoning_content ?? node.reasoning ?? node.thinking),
    ...inContent,
    ...(hasCalls ? [] : calls.flat().filter(isRecord).flatMap(call)),
    ...[node.images ?? []].flat().map(() => attachment({ type: 'image' })),
  ];
}

function inToolPart(node: Fields): MessagePart[] | undefined {
  const type = String(node.type);
  if (ATTACHMENT_TYPE.test(type)) return undefined;
  const wrapped = node.functionResponse ?? node.function_response ?? node.toolResult;
  const answer = RESULT_TYPE.test(type) ? node : wrapped;
  if (isRecord(answer)) {
    const { name = answer.toolName, output, content, response } = answer;
    // The AI SDK says what kind of value an output is.
    const value = isRecord(output) && 'type' in output ? (output.value ?? output) : output;
    return result(name, value ?? content ?? response ?? answer.result);
  }
  const asked = CALL_TYPE.test(type) ? node : (node.functionCall ?? node.toolUse);
  return isRecord(asked) ? call({ name: node.type, ...asked }) : undefined;
}

function inPlainPart(node: Fields): MessagePart[] | undefined {
  const { type, text, reasoningContent } = node;
  if (isAttachment(node)) return [attachment(node)];
  if (/^(?:reasoning|thinking|redacted_thinking)$/.test(String(type)) || node.thought === true) {
    return reasoning([text, node.thinking, node.reasoning, node.summary, node.content]);
  }
  if (isRecord(reasoningContent)) return reasoning(reasoningContent.reasoningText);
  if (type === 'refusal') return partsOf(node.refusal);
  if ('cachePoint' in node) return [];
  return typeof text === 'string' ? partsOf(text) : undefined;
}

function call(node: Fields): MessagePart[] {
  const { toolName, name, ...fields } = [node.function, node.custom].find(isRecord) ?? node;
  const tool = toolName ?? name;
  if (typeof tool !== 'string' || tool === '') return [];
  const input = fields.arguments ?? fields.args ?? fields.input ?? fields.action ?? {};
  return [{ type: 'tool_call', name: tool, text: asText(input) }];
}

/** A result is the tool's own data, unless it is a list of parts. */
function result(name: unknown, content: unknown): MessagePart[] {
  const items = [content].flat();
  const isParts = items.length > 0 && items.every(isPart);
  const shown = ({ type, text }: MessagePart): string =>
    type === 'attachment' ? `[attachment: ${text}]` : asText(text);
  const text = isParts ? partsOf(items).map(shown).join('\n') : asText(content);
  return [{ type: 'tool_result', name: typeof name === 'string' ? name : undefined, text }];
}

function isPart(item: unknown): boolean {
  if (!isRecord(item)) return false;
  const isText = typeof item.text === 'string' && Object.keys(item).length === 1;
  return isText || /^(?:input_|output_)?text$/.test(String(item.type)) || isAttachment(item);
}

function reasoning(content: unknown): MessagePart[] {
  return partsOf(content).map(({ text }) => ({ type: 'reasoning', text }));
}

function isAttachment(node: Fields): boolean {
  const hasSource = (media: unknown): boolean => isRecord(media) && 'source' in media;
  return (
    ATTACHMENT_TYPE.test(String(node.type)) ||
    ATTACHMENT_KEYS.some((key) => isRecord(node[key])) ||
    BEDROCK_MEDIA.some((key) => hasSource(node[key])) ||
    isInlineFile(node)
  );
}

function attachment(node: Fields): MessagePart {
  return { type: 'attachment', text: describeAttachment(node) };
}
