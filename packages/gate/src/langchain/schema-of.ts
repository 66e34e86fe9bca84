import { MADE_FROM } from '@agentrig/internal/langchain/tools/tool-marks';
import { isUsableSchema } from '../is-usable-schema.js';
import type { GuardedTool } from '../tool-policies.js';

/**
 * What the gate checks a call against before any policy sees it. LangChain's own check comes too
 * late for `once`, names no field, and is skipped for Standard Schemas other than Zod's.
 */
export function schemaOf(tool: object): Pick<GuardedTool, 'schema' | 'align'> {
  const { schema, align }: Partial<GuardedTool> = Reflect.get(tool, MADE_FROM) ?? tool;
  return schema && isUsableSchema(schema) ? { schema, align } : {};
}
