import type { JsonRepair } from '../json/repair.js';
import type { WrittenNumbers } from '../json/scan/tree-builder.js';
import type { JsonSchema } from '../validation/types.js';
import { Aligner } from './aligner.js';

interface AlignOptions {
  readonly writtenNumbers?: WrittenNumbers | undefined;
  readonly mayWrapRoot?: boolean;
}

/**
 * A value brought into the schema's shape wherever nothing is lost. Changed parts are copies.
 * It only proposes: the result must still be validated.
 */
export function alignValue(
  value: unknown,
  schema: JsonSchema | undefined,
  options?: AlignOptions,
): { readonly value: unknown; readonly repairs: readonly JsonRepair[] } {
  if (!schema) return { value, repairs: [] };
  const aligner = new Aligner(schema, options !== undefined, options?.writtenNumbers);
  const mayWrap = typeof value === 'object' && (options?.mayWrapRoot ?? true);
  return aligner.align(value, schema, { path: '$', holder: undefined, key: 0, depth: 0, mayWrap });
}
