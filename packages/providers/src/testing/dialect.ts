import { isRecord } from '@agentrig/internal/unknown-values';
import type { Usage } from '../types.js';
import type { ScriptedReply, ScriptedRequest, ScriptedToolCall } from './script.js';

/** The server's half of a wire format. */
export interface Dialect {
  whole(turn: Turn): object;
  stream(turn: Turn, body: ScriptedRequest['body']): Frame[];
  failure(error: ProviderError): { body: object; headers?: Record<string, string> };
  /** How a stream that has begun reports an overload. */
  readonly overloaded: Frame;
  toolResults(body: ScriptedRequest['body']): string[];
}

export interface ProviderError {
  readonly status: number;
  readonly message: string;
  readonly code: string | undefined;
}

/** One event of a stream. */
export interface Frame {
  /** The event's name, in formats that have one outside its data. */
  readonly name?: string;
  readonly data: object | string;
  /** Text, reasoning or a part of a tool call, as opposed to the events around them. */
  readonly isContent?: boolean;
}

/** A frame for formats that repeat an event's name as the `type` of its data. */
export function typedFrame(type: string, fields: object = {}, isContent = false): Frame {
  return { name: type, data: { type, ...fields }, isContent };
}

/** Splits text into chunks of about two tokens, never inside a surrogate pair. */
export function chunksOf(text: string): string[] {
  return text.match(/[\s\S]{1,8}/gu) ?? [];
}

export function recordsIn(list: unknown): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

/** A tool result as text, whether it was sent as a string, as text parts or as JSON. */
export function resultText(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return JSON.stringify(content) ?? '';
  return recordsIn(content)
    .map((part) => resultText(part.text ?? part.json))
    .join('');
}

/** Tool results in the formats that give each its own message. */
export function toolMessages({ messages }: ScriptedRequest['body']): string[] {
  return recordsIn(messages)
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => resultText(content));
}

/** A scripted reply with every default filled in, ready for a dialect to write. */
export interface Turn {
  readonly id: string;
  readonly model: string;
  readonly text: string;
  readonly reasoning: string;
  readonly calls: readonly TurnCall[];
  readonly finish: 'stop' | 'tool_calls' | 'length' | 'refusal';
  readonly usage: ScriptedUsage | undefined;
}

/** Some formats carry arguments as text and some as an object, so a call holds both. */
export interface TurnCall {
  readonly id: string;
  readonly name: string;
  readonly text: string;
  readonly object: object;
}

/** Enough to lose the closing brace and the end of the last value: `2500}` becomes `25`. */
const CUT_CHARACTERS = 3;
const CHARACTERS_PER_TOKEN = 4;

export function turnOf(reply: ScriptedReply, request: ScriptedRequest, id: string): Turn {
  const { text = '', reasoning = '', toolCalls = [] } = reply;
  const isCut = reply.fault === 'cut-arguments';
  const calls = toolCalls.map((scripted, position) => {
    const call = callOf(scripted, `call_${request.index}_${position}`);
    return isCut && position === toolCalls.length - 1 ? cut(call) : call;
  });
  const output = [text, reasoning, ...calls.map((call) => call.name + call.text)].join('');
  const usage = reply.usage ?? {
    inputTokens: countTokens(JSON.stringify(request.body)),
    outputTokens: countTokens(output),
  };
  return {
    id,
    model: reply.model ?? request.model ?? 'scripted',
    text,
    reasoning,
    calls,
    finish: isCut ? 'length' : (reply.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop')),
    usage: reply.usage === null ? undefined : withZeros(usage),
  };
}

function callOf({ name, arguments: given = {}, id }: ScriptedToolCall, newId: string): TurnCall {
  const text = typeof given === 'string' ? given : JSON.stringify(given);
  return { id: id ?? newId, name, text, object: parseObject(text) ?? {} };
}

/** A server that parses the arguments itself keeps only the properties that were finished. */
function cut(call: TurnCall): TurnCall {
  const object = Object.fromEntries(Object.entries(call.object).slice(0, -1));
  return { ...call, text: call.text.slice(0, -CUT_CHARACTERS), object };
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function countTokens(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** The counts that a scripted reply reports. */
type ScriptedUsage = Required<
  Pick<Usage, 'inputTokens' | 'outputTokens' | 'reasoningTokens' | (`cache${string}` & keyof Usage)>
>;

function withZeros(usage: Usage): ScriptedUsage {
  return {
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cacheReadTokens: usage.cacheReadTokens ?? 0,
    cacheWriteTokens: usage.cacheWriteTokens ?? 0,
    cacheWrite1hTokens: usage.cacheWrite1hTokens ?? 0,
    reasoningTokens: usage.reasoningTokens ?? 0,
  };
}
