import { mustBe } from '@agentrig/internal/arguments';
import { readToolCall } from '@agentrig/internal/langchain/tools/read-tool-call';
import { fromStored, toStored } from '@agentrig/internal/langchain/tools/stored-output';
import {
  type SameTools,
  type ToolList,
  withInvoke,
  wrapTools,
} from '@agentrig/internal/langchain/tools/wrap-tools';
import { readProperty } from '@agentrig/internal/unknown-values';
import { ToolMessage } from '@langchain/core/messages';
import type { CallTape, TapeCall } from '../replay/recorder.js';
import type { ModelTracer, ModelTracingOptions } from '../trace-layer.js';

/**
 * The same tools, each writing a `tool_call` span without its arguments or its result. With a
 * `tape` they are also recorded, or answered from a recording and never run.
 *
 * @example
 * createAgent({ model, tools: traceTools(tracer, [refund]), middleware: [traceMiddleware(tracer)] });
 */
export function traceTools<const Tools extends ToolList>(
  tracer: ModelTracer,
  tools: Tools,
  { tape }: Pick<ModelTracingOptions, 'tape'> = {},
): SameTools<Tools> {
  if (typeof readProperty(tracer, 'span') !== 'function')
    throw mustBe('tracer', 'a Tracer', tracer);
  return wrapTools(tools, (tool) =>
    withInvoke(tool, (input, config) => {
      const name = tool.getName();
      const { id, arguments: args } = readToolCall(input, config);
      const call = { kind: 'tool', name, input: args, signal: config.signal };
      const live = (): Promise<unknown> => tool.invoke(input, config);
      return tracer.span('tool_call', { tool: name, tool_call_id: id }, async (span) => {
        const output = await (tape ? taped(tape, call, id, live) : live());
        const hasFailed = ToolMessage.isInstance(output) && output.status === 'error';
        if (hasFailed)
          span.fail({ name: 'ToolFailure', message: 'The tool gave an error message.' });
        return output;
      });
    }),
  );
}

/** While recording, the caller gets the tool's own output and never a decoded copy. */
async function taped(
  tape: CallTape,
  call: TapeCall,
  id: string | undefined,
  live: () => Promise<unknown>,
): Promise<unknown> {
  if (id === undefined) return tape.call(call, live);
  const outputs: unknown[] = [];
  const stored = await tape.call(call, async () => {
    outputs.push(await live());
    return toStored(outputs[0], id);
  });
  if (outputs.length > 0) return outputs[0];
  return fromStored(
    stored,
    (body) => new ToolMessage({ status: 'success', ...body, name: call.name, tool_call_id: id }),
  );
}
