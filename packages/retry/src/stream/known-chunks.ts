import { isRecord } from '@agentrig/internal/is-record';
import { readProperty } from '@agentrig/internal/read-property';

/** Types of events that frame an answer, and the keys under which Bedrock sends them. */
const FRAMING =
  /(^|[._-])(start|stop|end|finish|created|queued|in_progress|added|ping|keepalive|metadata|raw)(-step)?$|^(message|contentBlock)St/;

/** Where the SDKs and LangChain put the answer. */
const PAYLOAD_KEY =
  /^(choices|candidates|delta|message|content|text|tool_call_chunks|reasoning_content)$/;

/** Fields of a payload that describe the answer without being any of it. */
const LABEL_KEY = /^(role|type|id|obfuscation)$|reason$|filter|safety/i;

export function isContent(chunk: unknown): boolean {
  if (!isRecord(chunk)) return chunk !== '';
  if (ArrayBuffer.isView(chunk)) return true;
  // The AI SDK passes a provider's own events on as `custom` parts.
  const type = chunk.type === 'custom' ? chunk.kind : chunk.type;
  if (FRAMING.test(String(type ?? Object.keys(chunk)[0]))) return false;
  const fields = Object.entries({ ...Object(chunk.additional_kwargs), ...chunk });
  const payloads = fields.filter(([key]) => PAYLOAD_KEY.test(key));
  return payloads.length === 0 || payloads.some(([, payload]) => holdsText(payload, 8));
}

function holdsText(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return value !== '';
  return (
    depth > 0 &&
    Object.entries(value ?? {}).some(
      ([key, inner]) => !LABEL_KEY.test(key) && holdsText(inner, depth - 1),
    )
  );
}

export function errorOf(chunk: unknown): unknown {
  const type = read(chunk, 'type');
  if (type === 'error') return read(chunk, 'error') ?? chunk;
  if (type === 'response.failed') return read(chunk, 'response.error') ?? chunk;
  return !type && read(chunk, 'error.message') ? read(chunk, 'error') : undefined;
}

/** Whether the chunk belongs to a format that marks its end. */
export function promisesFinal(chunk: unknown): boolean {
  return (
    /^(response\.created|stream-start|start-step)$/.test(String(read(chunk, 'type'))) ||
    read(chunk, 'object') === 'chat.completion.chunk' ||
    (read(chunk, 'type') === 'message_start' && !!read(chunk, 'message.id')) ||
    (read(chunk, 'done') === false && !!read(chunk, 'model')) ||
    read(chunk, 'candidates.0.content.role') === 'model' ||
    !!read(chunk, 'messageStart')
  );
}

export function isFinal(chunk: unknown): boolean {
  const type = String(read(chunk, 'type'));
  if (type === 'finish') {
    return (read(chunk, 'finishReason.unified') ?? read(chunk, 'finishReason')) !== 'interrupted';
  }
  return (
    /^(message_stop|response\.(completed|incomplete))$/.test(type) ||
    ['choices.0.finish_reason', 'candidates.0.finishReason', 'messageStop', 'done'].some((path) =>
      read(chunk, path),
    )
  );
}

function read(chunk: unknown, path: string): unknown {
  return path.split('.').reduce(readProperty, chunk);
}
