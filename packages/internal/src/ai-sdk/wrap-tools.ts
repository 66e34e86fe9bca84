import type { Tool, ToolExecutionOptions, ToolSet } from 'ai';
import { mustBe } from '../arguments.js';
import { isRecord, readProperty } from '../unknown-values.js';

export type ExecutionOptions = ToolExecutionOptions<unknown>;

/** A new set with the same types, in which each tool has the fields that `change` gives for it. */
export function wrapTools<Tools extends ToolSet>(
  tools: Tools,
  change: (tool: Tool, name: string) => Partial<Record<keyof Tool, unknown>>,
): Tools {
  if (!isRecord(tools) || tools instanceof Map || tools instanceof Promise) {
    throw mustBe('tools', 'an object of AI SDK tools by name', tools);
  }
  const entries = Object.entries(tools).map(([name, tool]) => {
    const isOurs = readProperty(tool, 'schema') && !readProperty(tool, 'inputSchema');
    if (!isRecord(tool) || isOurs) {
      throw mustBe(`tools.${name}`, 'an AI SDK tool, from tool() or toAiSdkTools()', tool);
    }
    // The SDK marks some tools with properties that a spread would drop.
    const fields = {
      ...Object.getOwnPropertyDescriptors(tool),
      ...Object.getOwnPropertyDescriptors(change(tool as Tool, name)),
    };
    return [name, Object.create(Object.getPrototypeOf(tool), fields)];
  });
  return Object.fromEntries(entries);
}
