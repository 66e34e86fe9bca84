import {
  type CallerOptions,
  callerOf,
  checkCallerOptions,
  readToolCall,
  stoppingGraph,
  withOwnAnswers,
} from '@agentrig/providers/internal/langchain';
import { ToolMessage } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import { DynamicStructuredTool, type StructuredTool, tool } from '@langchain/core/tools';
import type { ToolInvocation } from './call-options.js';
import { sourceOf, type ToolsOrSource } from './source-of.js';
import { ToolCallError } from './tool-call-error.js';
import { toolMarks } from './tool-marks.js';
import type { ToolResult } from './tool-result.js';
import { toolResultText } from './tool-result-text.js';
import type { ToolSource } from './tool-source.js';

const MARKS = /* @__PURE__ */ toolMarks('langchain');

/**
 * Converts a list of tools, a `ToolRegistry` or a gate to LangChain tools. Arguments are checked by
 * each tool's own schema, and a failure reaches the model as `{"error": …}`.
 *
 * `options` holds `scope`, `tenant` and `context`, or is a function that gets them from the config.
 *
 * @example
 * createAgent({ model, tools: toLangChainTools([weather, refund]) });
 */
export function toLangChainTools<Context = unknown>(
  tools: ToolsOrSource<Context>,
  options: CallerOptions<NoInfer<Context>> = {},
): StructuredTool[] {
  checkCallerOptions('toLangChainTools', options);
  const source = sourceOf(tools);
  return source.specs('openai').map((spec) => new PipelineTool(source, spec.function, options));
}

interface Spec {
  readonly name: string;
  readonly description?: string | undefined;
  readonly parameters: Record<string, unknown>;
}

/** Shows the model a schema, and leaves checking it to the pipeline, which says what is wrong. */
class PipelineTool<Context> extends DynamicStructuredTool {
  readonly #unchecked: DynamicStructuredTool;

  constructor(source: ToolSource<Context>, spec: Spec, options: CallerOptions<Context>) {
    const { name, description = '', parameters } = spec;
    const run = async (args: unknown, config: RunnableConfig): Promise<unknown> => {
      const { turn, text, ...call } = readToolCall(args, config);
      // The gate's context is the one that the tools were written for.
      const gated = MARKS.invocation.readFrom(config.configurable) as
        | ToolInvocation<Context>
        | undefined;
      // A run that a gated tool starts inherits its config, and so that tool's invocation.
      const isOwn = gated?.toolName === name && gated.callId === call.id;
      const caller = isOwn ? gated : { ...callerOf(source, config, options), turn };
      const executing = withOwnAnswers({ ...call, name }, config, () =>
        source.execute({ ...call, name, arguments: text ?? call.arguments }, caller),
      );
      const result = await (call.id === undefined ? executing : stoppingGraph(executing, config));
      return toOutput(result, name, call.id, source.maxResultChars);
    };
    // `tool` is what lets the function call `interrupt` and nest its own runs.
    const unchecked = tool(run, { name, description, schema: { type: 'object' } });
    super({ name, description, schema: parameters, func: unchecked.func });
    this.#unchecked = unchecked;
    const madeFrom = source.tools?.find((one) => one.name === name);
    Object.assign(this, MARKS.passesThrough.with([source]), MARKS.madeFrom.with(madeFrom));
  }

  override call(
    ...parameters: Parameters<DynamicStructuredTool['call']>
  ): ReturnType<DynamicStructuredTool['call']> {
    return this.#unchecked.call(...parameters);
  }
}

/** A model gets a message. A program that calls the tool itself gets the value, or an error. */
function toOutput(
  result: ToolResult,
  name: string,
  id: string | undefined,
  maxChars: number | undefined,
): unknown {
  if (id !== undefined) {
    const status = result.success ? 'success' : 'error';
    return new ToolMessage({
      name,
      status,
      tool_call_id: id,
      content: toolResultText(result, maxChars),
    });
  }
  if (!result.success) throw new ToolCallError(name, result);
  return result.data;
}
