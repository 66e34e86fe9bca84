// A durable run must give a graph the very output that a tool gave it before, since that becomes the
// graph's state. LangChain's own classes become plain data here, and the journal judges the rest.

import type { ExactOutput } from '@agentrig/internal/exact-output';
import { isRecord } from '@agentrig/internal/unknown-values';
import { Document } from '@langchain/core/documents';
import {
  AIMessage,
  AIMessageChunk,
  ChatMessage,
  HumanMessage,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { isCommand, StoredCommand } from './compat/command.js';

/** Names the class that an object's fields belong to. The version of the format is part of the key. */
const CLASS = 'agentrigLangChainClass1';

const CLASSES: Readonly<Record<string, new (fields: never) => object>> = {
  AIMessage,
  AIMessageChunk,
  ChatMessage,
  Command: StoredCommand,
  Document,
  HumanMessage,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
};

/** Keeps the first of `outputs` in a journal, and adds it when the call is served from there. */
export function exactOutput(outputs: unknown[], callId: string | undefined): ExactOutput {
  // Some integrations make up a call's id, so a served message must answer the present one.
  const isOwn = (key: string, part: unknown): boolean =>
    !key.startsWith('lc_') && !(key === 'tool_call_id' && part === callId);

  function toData(value: unknown, ancestors: readonly unknown[]): unknown {
    // A cycle is left for the journal to refuse.
    if (ancestors.includes(value)) return value;
    const convert = (part: unknown): unknown => toData(part, [...ancestors, value]);
    if (isCommand(value)) {
      const { update, goto, graph } = value;
      return { [CLASS]: 'Command', update: convert(update), goto, graph };
    }
    const name = classNameOf(value);
    if (name === undefined) return mapParts(value, convert);
    const fields = Object.entries(value as object).filter(([key, part]) => isOwn(key, part));
    return mapParts({ [CLASS]: name, ...Object.fromEntries(fields) }, convert);
  }

  function fromData(data: unknown): unknown {
    const value = mapParts(data, fromData);
    if (!isRecord(value)) return value;
    const { [CLASS]: name, ...stored } = value;
    const type = typeof name === 'string' && CLASSES[name];
    if (!type) return value;
    const fields = type === ToolMessage ? { tool_call_id: callId, ...stored } : stored;
    return Object.assign(new type(fields as never), fields);
  }

  return {
    encode: () => (outputs.length > 0 ? toData(outputs[0], []) : undefined),
    restore: (data) => void outputs.push(fromData(data)),
  };
}

/** By name too, since a tool may use another copy of LangChain. */
function classNameOf(value: unknown): string | undefined {
  if (!isRecord(value)) return undefined;
  const type: unknown = value.constructor;
  const isDocument = typeof value.pageContent === 'string';
  const isLangChains = isDocument || value.lc_serializable === true;
  if (!isLangChains || typeof type !== 'function') return undefined;
  return Object.keys(CLASSES).find((name) => type === CLASSES[name] || type.name === name);
}

/** Changes the items of a plain array or the fields of a plain object, and leaves all else alone. */
function mapParts(value: unknown, change: (part: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.constructor === Array ? value.map(change) : value;
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, change(part)]));
}
