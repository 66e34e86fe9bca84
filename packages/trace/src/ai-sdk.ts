import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  executeAround,
  middlewareForLayer,
  requireAiSdk,
  wrapTools,
} from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware, ToolSet } from 'ai';
import { type ModelTracer, type ModelTracingOptions, traceLayer } from './trace-layer.js';

/**
 * Writes an `llm_call` span for each attempt. With a `tape` it also records the calls, or answers
 * them from a recording. List it last, after `costMiddleware`, whose prices the spans then carry.
 *
 * @example
 * const tracer = new Tracer('runs/ticket-42.jsonl');
 * const model = wrapLanguageModel({ model: openai('gpt-4o-mini'), middleware: traceMiddleware(tracer) });
 */
export function traceMiddleware(
  tracer: ModelTracer,
  options?: ModelTracingOptions,
): LanguageModelMiddleware {
  requireAiSdk();
  return middlewareForLayer(traceLayer(tracer, options));
}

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
