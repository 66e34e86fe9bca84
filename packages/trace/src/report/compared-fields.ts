import { attributesOf, snakeCase, storedKey, type TraceRecord } from '../format.js';
import type { TreeRow } from './span-tree.js';

/** Measurements and generated ids, which differ between two runs that did the same. */
const VOLATILE =
  /(?:^|_)(?:ms|at|timestamp|chunks|(?<!max_\w*)tokens|(?:cost|spent|remaining|needed|unconfirmed)_usd|(?:call|request|response|hold)_id)$/;

/** The fields by which two steps are compared, with the most significant first. */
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

function isVolatile(key: string, { name }: TraceRecord): boolean {
  // These follow from the model, and the traces of release 0.1.0 lack them.
  if (name === 'llm_call' && (key === 'api' || key === 'operation')) return true;
  // A gate's scope names the run or the conversation.
  return VOLATILE.test(snakeCase(key)) || (key === 'scope' && name.startsWith('gate.'));
}
