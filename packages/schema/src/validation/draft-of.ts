import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import { pointersOf } from './json-pointer.js';
import type { JsonSchema, JsonSchemaDraft } from './types.js';

/** The dialect to read a schema in. 2020-12 also understands `definitions` and `dependencies`. */
export function draftOf(schema: JsonSchema, chosen: JsonSchemaDraft | undefined): JsonSchemaDraft {
  if (chosen === 'draft7' || chosen === 'draft2020-12') return chosen;
  if (chosen !== undefined) throw mustBe('draft', "'draft7' or 'draft2020-12'", chosen);
  const declared = String(schema.$schema);
  if (/draft-0[467]/.test(declared)) return 'draft7';
  if (declared.includes('2020-12')) return 'draft2020-12';
  return [...pointersOf(schema)].some(isDraft7Tuple) ? 'draft7' : 'draft2020-12';
}

function isDraft7Tuple([node, pointer]: [unknown, string]): boolean {
  const isData = /\/(?:const|default|enum|examples?)(?:\/|$)/.test(pointer);
  return !isData && Array.isArray(readProperty(node, 'items'));
}
