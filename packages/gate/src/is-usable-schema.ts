import { ToolRegistry, type ToolSchema } from '@agentrig/tools';

const usable = /* @__PURE__ */ new WeakMap<ToolSchema, boolean>();

/** Frameworks take JSON Schemas that we cannot compile, and a tool that worked must go on working. */
export function isUsableSchema(schema: ToolSchema): boolean {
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
