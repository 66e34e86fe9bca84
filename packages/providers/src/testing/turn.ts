import { isRecord } from '@agentrig/internal/unknown-values';
import type { Usage } from '../types.js';
import type { ScriptedReply, ScriptedRequest, ScriptedToolCall } from './script.js';

/** A scripted reply with every default filled in, ready for a dialect to spell. */
export interface Turn {
  readonly id: string;
  readonly model: string;
  readonly text: string;
  readonly reasoning: string;
  readonly calls: readonly TurnCall[];
  readonly finish: 'stop' | 'tool_calls' | 'length' | 'refusal';
  readonly usage: Required<Usage> | undefined;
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

export function turnOf(reply: ScriptedReply, request: ScriptedRequest): Turn {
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
    id: `scripted_${request.index}`,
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

function withZeros(usage: Usage): Required<Usage> {
  return {
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cacheReadTokens: usage.cacheReadTokens ?? 0,
    cacheWriteTokens: usage.cacheWriteTokens ?? 0,
    cacheWrite1hTokens: usage.cacheWrite1hTokens ?? 0,
    reasoningTokens: usage.reasoningTokens ?? 0,
  };
}
