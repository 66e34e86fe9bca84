import { readProperty } from '../../unknown-values.js';
import type { CallOptions, ChatPlan } from '../chat-plan.js';

/** `createAgent` numbers its answer tool anew for each call, unless the schema has a title. */
export const NUMBERED_ANSWER_TOOL: RegExp = /^extract-\d+$/;

export function toolsIn(options: CallOptions | undefined): readonly unknown[] {
  return Array.isArray(options?.tools) ? options.tools : [];
}

/** The names of the tools among these that a provider does not run itself. */
export function clientToolNames(tools: readonly unknown[]): string[] {
  return tools.flatMap((tool) => {
    const declarations = readProperty(tool, 'functionDeclarations');
    if (Array.isArray(declarations)) return clientToolNames(declarations);
    const type = readProperty(tool, 'type') ?? 'function';
    const specs = [
      tool,
      ...['function', 'custom', 'toolSpec'].map((key) => readProperty(tool, key)),
    ];
    const name = specs.map((spec) => readProperty(spec, 'name')).find(Boolean);
    return typeof name === 'string' && (type === 'function' || type === 'custom') ? [name] : [];
  });
}

/** Whether the tool only carries an agent's structured answer, and is never run. */
export function isAnswerTool({ agent, bound }: ChatPlan, name: string): boolean {
  if (agent?.toolNames.includes(name)) return false;
  const isDefinition = (tool: unknown): boolean =>
    readProperty(readProperty(tool, 'function'), 'name') === name;
  return (
    NUMBERED_ANSWER_TOOL.test(name) ||
    (Boolean(agent?.responseFormat) && toolsIn(bound).some(isDefinition))
  );
}
