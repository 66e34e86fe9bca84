import { mustBe } from '@agentrig/internal/arguments';
import {
  detectProvider,
  type FinishReason,
  type NextTurnMessage,
  type Provider,
  type ResponseReading,
  ResponseShapeError,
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

/** The result of handling one model response. */
export interface HandledResponse<Response = unknown> {
  /** The model's own turn and then the results of its calls, to append to the history. */
  readonly messages: NextTurnMessage<Response>[];
  /**
   * False if the model has tool results to read, was paused or was cut off. It may never become
   * true, so limit a loop's turns, and stop at a `finishReason` of `'length'`.
   */
  readonly done: boolean;
  /** What the model wrote. It is a whole answer only if `finishReason` is `'stop'`. */
  readonly text: string;
  /**
   * What the model wrote before a refusal, a filter or an error ended its last turn. `text` is then
   * empty, unless it is a guardrail's notice or the provider gave no finish reason.
   */
  readonly partialText?: string | undefined;
  /**
   * Why the model stopped. After `tool_calls` or `paused`, call the model again. After `length`,
   * stop and raise the output limit. Only `stop` means a whole answer.
   */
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
 * for (let turns = 0; turns < 10; turns++) {
 *   const response = await openai.chat.completions.create({ model, messages, tools: gate.specs('openai') });
 *   const turn = await handleResponse(gate, response, { scope: 'ticket-42' });
 *   messages.push(...turn.messages);
 *   if (turn.finishReason === 'stop') return turn.text;
 *   if (turn.done || turn.finishReason === 'length') throw new Error(`Stopped: ${turn.finishReason}`);
 * }
 * throw new Error('No answer after 10 turns.');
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
  const provider = providerOf(response, named);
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
  const written = done && wasBrokenOff(reading) ? { text: '', partialText: text } : { text };
  return { messages, done, ...written, finishReason, refusal, toolCalls, results };
}

/** Some providers never give a reason. Text that cost no tokens is a guardrail's whole notice. */
function wasBrokenOff({ finishReason, rawFinishReason, usage }: ResponseReading): boolean {
  return finishReason !== 'stop' && rawFinishReason !== undefined && usage?.outputTokens !== 0;
}

/** The format to read a response in. Throws if none is named and none fits. */
function providerOf(response: unknown, named: Provider | undefined): Provider {
  const detected = detectProvider(response);
  // Azure speaks both of OpenAI's formats.
  if (named === 'azure' && detected === 'openai-responses') return detected;
  const provider = named ?? detected;
  if (provider) return provider;
  throw unrecognised(response);
}

/** Any format's reader tells what the value is instead: an error body, a stream, unparsed text. */
function unrecognised(response: unknown): unknown {
  try {
    return readResponse('openai', response);
  } catch (error) {
    const wrongShape = ResponseShapeError.find(error);
    if (!wrongShape) return error;
    const message = wrongShape.message.replace(/^[^,]*/, 'Expected a whole response of a model');
    return new ResponseShapeError(message, wrongShape.looksLike);
  }
}
