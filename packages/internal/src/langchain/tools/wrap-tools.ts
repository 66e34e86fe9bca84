import { type Callbacks, parseCallbackConfigArg } from '@langchain/core/callbacks/manager';
import { ensureConfig, Runnable, type RunnableConfig } from '@langchain/core/runnables';
import type { ClientTool, ServerTool } from '@langchain/core/tools';
import { mustBe } from '../../arguments.js';
import { readProperty } from '../../unknown-values.js';

/** LangChain's tools, and those that a provider runs itself. */
export type ToolList = readonly (ClientTool | ServerTool)[];

/** The same tools with the same types, in an array that `ToolNode` accepts. */
export type SameTools<Tools extends ToolList> = { -readonly [Index in keyof Tools]: Tools[Index] };

/** Wraps each tool that the application runs. A provider's own tools pass through. */
export function wrapTools<Tools extends ToolList>(
  tools: Tools,
  wrap: (tool: Runnable) => Runnable,
): SameTools<Tools>;
export function wrapTools(tools: ToolList, wrap: (tool: Runnable) => Runnable): object[] {
  if (!Array.isArray(tools)) throw mustBe('tools', 'an array of LangChain tools', tools);
  return tools.map((tool) => {
    if (Runnable.isRunnable(tool)) return wrap(tool);
    // Passed through, such a tool would look wrapped and never run.
    if (!readProperty(tool, 'execute')) return tool;
    throw mustBe('A tool', "LangChain's (toLangChainTools converts agentrig's)", tool);
  });
}

/** A proxy, so that the tool keeps its class and its private fields, and the original is untouched. */
export function withInvoke<Tool extends object>(
  tool: Tool,
  invoke: (input: unknown, config: RunnableConfig) => Promise<unknown>,
  marks: Readonly<Record<symbol, unknown>> = {},
): Tool {
  const overrides = {
    ...marks,
    invoke: (input: unknown, config?: RunnableConfig) => invoke(input, ensureConfig(config)),
    call: (input: unknown, config?: Callbacks | RunnableConfig) =>
      invoke(input, ensureConfig(parseCallbackConfigArg(config))),
  };
  return new Proxy(tool, {
    get: (target, key) => Reflect.get(Object.hasOwn(overrides, key) ? overrides : target, key),
  });
}
