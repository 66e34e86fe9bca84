import { executeAround } from '@agentrig/internal/ai-sdk/execute-around';
import { wrapTools } from '@agentrig/internal/ai-sdk/wrap-tools';
import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolSet } from 'ai';
import type { ModelTracer, ModelTracingOptions } from '../trace-layer.js';

/**
 * The same tools, each writing a `tool_call` span without its arguments or its result. With a
 * `tape` they are also recorded, or answered from a recording and never run.
 *
 * @example
 * await generateText({ model, tools: traceTools(tracer, { refund }), prompt });
 */
export function traceTools<Tools extends ToolSet>(
  tracer: ModelTracer,
  tools: Tools,
  options: Pick<ModelTracingOptions, 'tape'> = {},
): Tools {
  if (typeof readProperty(tracer, 'span') !== 'function')
    throw mustBe('tracer', 'a Tracer', tracer);
  const { tape } = options;
  return wrapTools(tools, (tool, name) => {
    if (!tool.execute) return {};
    const execute = executeAround(tool, async (input, given, run) =>
      tracer.span('tool_call', { tool: name, tool_call_id: given.toolCallId }, () => {
        const live = (): Promise<unknown> => run(input, given);
        return tape?.call({ kind: 'tool', name, input, signal: given.abortSignal }, live) ?? live();
      }),
    );
    return { execute };
  });
}
