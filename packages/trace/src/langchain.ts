import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type ChatModel,
  type ChatModelLike,
  fromStored,
  type PlainMiddleware,
  readToolCall,
  refuseUncalled,
  type SameTools,
  type ToolList,
  toStored,
  type Wrapping,
  withInvoke,
  wrapChatModel,
  wrappingMiddleware,
  wrapTools,
} from '@agentrig/providers/internal/langchain';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { ToolMessage } from '@langchain/core/messages';
import type { CallTape, TapeCall } from './replay/recorder.js';
import { type ModelTracer, type ModelTracingOptions, traceLayer } from './trace-layer.js';

export type { ChatModel, PlainMiddleware } from '@agentrig/providers/internal/langchain';

/**
 * A chat model that writes an `llm_call` span for each attempt. With a `tape` it also records the
 * calls, or answers them from a recording.
 *
 * @example
 * const model = traceChatModel(new Tracer('runs/ticket-42.jsonl'), new ChatOpenAI('gpt-4o-mini'));
 */
export function traceChatModel<Options extends BaseChatModelCallOptions>(
  tracer: ModelTracer,
  model: ChatModelLike<Options>,
  options?: ModelTracingOptions,
): ChatModel<Options> {
  return wrapChatModel(model, tracing(tracer, options));
}

/**
 * `traceChatModel` as middleware for `createAgent`. Tools are traced by `traceTools`, because
 * middleware around a tool turns what it throws from feedback into a crash.
 *
 * @example
 * createAgent({ model, tools, middleware: [traceMiddleware(tracer)] });
 */
export function traceMiddleware(
  tracer: ModelTracer,
  options?: ModelTracingOptions,
): PlainMiddleware {
  return wrappingMiddleware('AgentrigTrace', tracing(tracer, options));
}
traceMiddleware.wrapModelCall = refuseUncalled('traceMiddleware');

function tracing(tracer: ModelTracer, options: ModelTracingOptions | undefined): Wrapping {
  return { layer: { kind: 'trace', owner: tracer, layer: traceLayer(tracer, options) } };
}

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
        const output = await (tape ? recordOrReplay(tape, call, id, live) : live());
        const hasFailed = ToolMessage.isInstance(output) && output.status === 'error';
        if (hasFailed)
          span.fail({ name: 'ToolFailure', message: 'The tool gave an error message.' });
        return output;
      });
    }),
  );
}

/** While recording, the caller gets the tool's own output and never a decoded copy. */
async function recordOrReplay(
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
