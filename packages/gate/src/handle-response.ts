import { mustBe } from '@agentrig/internal/invalid-argument';
import {
  detectProvider,
  type FinishReason,
  type NextTurnMessage,
  type Provider,
  readResponse,
  type ToolCall,
  type ToolResultOptions,
  toolResultMessages,
} from '@agentrig/providers';
import {
  type CallOptions,
  type CallOptionsParameter,
  executeToolCalls,
  type ToolConcurrencyOptions,
  type ToolExecutor,
  type ToolResult,
  toolResultText,
} from '@agentrig/tools';

/** What `handleResponse` takes besides the `CallOptions`. */
export interface HandleResponseOptions extends ToolConcurrencyOptions, ToolResultOptions {
  /** The response's format. Default: detected from its shape. */
  readonly provider?: Provider | undefined;
}

/** What came of one model response. */
export interface HandledResponse<Response = unknown> {
  /** The model's own turn and then the results of its calls, to append to the history. */
  readonly messages: NextTurnMessage<Response>[];
  /** False while the model has more to say: it has results to read, was paused or was cut off. */
  readonly done: boolean;
  /** What the model wrote. It is a whole answer only if `finishReason` is `'stop'`. */
  readonly text: string;
  readonly finishReason: FinishReason;
  /** What the model or the provider said in declining. */
  readonly refusal?: string | undefined;
  /** The calls that the model made, in order. */
  readonly toolCalls: ToolCall[];
  /** How each of those calls ended. */
  readonly results: ToolResult[];
}

/**
 * Runs the tool calls in a provider's response, and builds the messages of the next turn.
 *
 * @example
 * for (;;) {
 *   const response = await openai.chat.completions.create({ model, messages, tools: gate.specs('openai') });
 *   const turn = await handleResponse(gate, response, { scope: 'ticket-42' });
 *   messages.push(...turn.messages);
 *   if (turn.finishReason === 'stop') return turn.text;
 *   if (turn.done || turn.finishReason === 'length') throw new Error(`Stopped: ${turn.finishReason}`);
 * }
 */
export function handleResponse<Response, Context>(
  executor: ToolExecutor<Context>,
  response: Response,
  ...options: CallOptionsParameter<NoInfer<Context>, HandleResponseOptions>
): Promise<HandledResponse<Response>>;
export async function handleResponse(
  executor: ToolExecutor,
  response: unknown,
  { provider: named, model, ...options }: CallOptions & HandleResponseOptions = {},
): Promise<HandledResponse> {
  if (typeof executor?.execute !== 'function') {
    throw mustBe('executor', 'an AgenticGate or a ToolRegistry', executor);
  }
  const detected = detectProvider(response);
  // Azure speaks both of OpenAI's formats. With none detected, the reader's error says what this is.
  const isAzureResponses = named === 'azure' && detected === 'openai-responses';
  const provider = isAzureResponses ? detected : (named ?? detected ?? 'openai');
  const reading = readResponse(provider, response);
  const { text, toolCalls, finishReason, refusal } = reading;

  const results = await executeToolCalls(executor, toolCalls, options);
  const answers = toolCalls.flatMap(({ id, name }, index) => {
    const result = results[index];
    if (!result) return [];
    const content = toolResultText(result, executor.maxResultChars);
    return { id, name, content, isError: !result.success };
  });
  const replies = toolResultMessages(provider, answers, { model: model ?? reading.model });
  const done = toolCalls.length === 0 && finishReason !== 'paused' && finishReason !== 'length';
  const messages = [...reading.messages, ...replies];
  return { messages, done, text, finishReason, refusal, toolCalls, results };
}
