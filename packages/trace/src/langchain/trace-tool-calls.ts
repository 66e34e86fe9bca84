import { mustBe } from '@agentrig/internal/invalid-argument';
import { readProperty } from '@agentrig/internal/read-property';
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import type { Tracer } from '../tracer.js';
import type { TraceSpan } from '../write/span.js';

/**
 * A callback handler that writes a `tool_call` span for each tool that runs, without its arguments
 * or its result.
 *
 * @example
 * await agent.invoke(input, { callbacks: [traceToolCalls(tracer)] });
 */
export function traceToolCalls(tracer: Pick<Tracer, 'startSpan'>): BaseCallbackHandler {
  if (typeof readProperty(tracer, 'startSpan') !== 'function') {
    throw mustBe('tracer', 'a Tracer', tracer);
  }
  const spans = new Map<string, TraceSpan>();
  const take = (runId: string): TraceSpan | undefined => {
    const span = spans.get(runId);
    spans.delete(runId);
    return span;
  };
  const handler = BaseCallbackHandler.fromMethods({
    handleToolStart(tool, _input, runId, _parentRunId, _tags, _metadata, runName, callId) {
      const attributes = { tool: runName ?? tool.id.at(-1), call_id: callId };
      spans.set(runId, tracer.startSpan('tool_call', attributes));
    },
    handleToolEnd: (_output, runId) => take(runId)?.end(),
    handleToolError: (error, runId) => take(runId)?.fail(error),
  });
  // In the background, a span would be timed late and lose its parent.
  handler.awaitHandlers = true;
  return handler;
}
