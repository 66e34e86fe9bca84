import { MADE_FROM } from '@agentrig/internal/langchain/tools/tool-marks';
import { ToolRegistry, type ToolSchema } from '@agentrig/tools';
import type { GuardedTool } from '../tool-policies.js';

const usable = /* @__PURE__ */ new WeakMap<ToolSchema, boolean>();

/**
 * What the gate checks a call against before any policy sees it. LangChain's own check comes too
 * late for `once`, names no field, and is skipped for Standard Schemas other than Zod's.
 */
export function schemaOf(tool: object): Pick<GuardedTool, 'schema' | 'align'> {
  const { schema, align }: Partial<GuardedTool> = Reflect.get(tool, MADE_FROM) ?? tool;
  return schema && isUsable(schema) ? { schema, align } : {};
}

/** LangChain takes JSON Schemas that we cannot compile, and a tool that worked must go on working. */
function isUsable(schema: ToolSchema): boolean {
  if (!usable.has(schema)) {
    try {
      new ToolRegistry([{ name: 'tool', schema, execute() {} }]);
      usable.set(schema, true);
    } catch {
      usable.set(schema, false);
    }
  }
  return usable.get(schema) === true;
}
