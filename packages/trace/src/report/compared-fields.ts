import { isRecord } from '@agentrig/internal/unknown-values';
import { attributesOf, storedKey, type TraceRecord } from '../format.js';
import { snakeCase } from '../write/event-attributes.js';
import type { TreeRow } from './span-tree.js';

/** Measurements and generated ids, which differ between two runs that did the same. */
const VOLATILE =
  /(?:^|_)(?:ms|at|timestamp|chunks|(?<!max_\w*)tokens|(?:cost|spent|remaining|needed|unconfirmed)_usd|(?:call|request|response|hold)_id)$/;

/** What makes a step the step that it is, with the most telling fields first. */
export function comparedFields({ record, depth }: TreeRow): Map<string, unknown> {
  const { name, type, status, error } = record;
  const attributes = attributesOf(record)
    .filter(([key]) => !isVolatile(key, record))
    .map(([key, value]) => [key === 'depth' ? 'attr.depth' : storedKey(key), value] as const);
  return new Map<string, unknown>([
    ...Object.entries({ name, type, depth }),
    ...attributes,
    ...Object.entries({ status, error: error?.name }),
  ]);
}

/** JSON text that is the same for equal values, in whatever order their keys come. */
export function comparableText(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(byKey)) : part;
  return JSON.stringify(value, sorted) ?? '';
}

function byKey([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}

function isVolatile(key: string, { name }: TraceRecord): boolean {
  // A gate's scope names the run or the conversation.
  return VOLATILE.test(snakeCase(key)) || (key === 'scope' && name.startsWith('gate.'));
}
