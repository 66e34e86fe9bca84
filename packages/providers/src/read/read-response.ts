import { ProviderReportedError } from '../errors.js';
import { asFields, present } from '../fields.js';
import { formatsOf, type Provider, REPLY_FORMATS } from '../formats/formats.js';
import type { FinishReason, ToolCall, Usage } from '../types.js';
import { detectProvider, formatOfResponse, reportedErrorIn } from './any-format.js';
import type { AssistantTurnItem } from './assistant-turn-item.js';
import { modelOf, usageIn } from './find-usage.js';
import { finishReasonOf, isInterruption } from './finish-reason.js';
import { wrongShape } from './response-shape-error.js';
import { toToolCall } from './tool-calls.js';

/** The contents of a response, in the same shape for every provider. */
export interface ResponseReading<Response = unknown> {
  /** The answer of the first choice, without reasoning or refusals. */
  text: string;
  /**
   * The calls that your code must run, in order. Calls that the provider ran are left out. So are
   * Responses API items that are not function calls, such as shell calls and approvals: those stay
   * in `messages` for you to answer.
   */
  toolCalls: ToolCall[];
  /** Why the model stopped. Only `'stop'` is a complete answer. */
  finishReason: FinishReason;
  /** The finish reason as the provider sent it. */
  rawFinishReason?: string;
  /** The explanation that the model or the provider gave for refusing. */
  refusal?: string;
  /** The token counts, if the provider reported them. */
  usage?: Usage;
  /** The model that answered. */
  model?: string;
  /**
   * The assistant's turn in the provider's format, with its reasoning and signatures, to append to
   * the history. It is changed only where a provider would reject it in the next request:
   *
   * - Arguments that are not JSON become `{"INVALID_JSON": "<the text>"}`.
   * - A call without an id gets one, and a `function_call` becomes a tool call.
   * - Empty turns, blank text blocks, reasoning that nothing follows and the `parsed` fields of
   *   OpenAI's SDK are left out.
   * - If one Claude model declined and a fallback took over, the first one's thinking and
   *   unanswered calls are left out.
   */
  messages: AssistantTurnItem<Response>[];
}

/**
 * Reads a whole response, as plain JSON or as an SDK's own object.
 *
 * @example
 * const { text, toolCalls, messages } = readResponse('anthropic', await client.messages.create(body));
 * history.push(...messages);
 */
export function readResponse<Response>(
  provider: Provider,
  response: Response,
): ResponseReading<Response> {
  const body = asFields(response);
  const name = formatOfResponse(body, formatsOf(provider));
  if (!name) {
    const reported = !detectProvider(body) && reportedErrorIn(body);
    throw reported
      ? new ProviderReportedError(reported)
      : wrongShape(provider, 'response', response);
  }

  const format = REPLY_FORMATS[name];
  const { text, calls, reason, trueReason = reason, refusal } = format.read(body);
  const wasInterrupted = isInterruption(trueReason);
  const finishReason = finishReasonOf(trueReason, calls.length > 0);
  return {
    text,
    toolCalls: calls.map((call) => toToolCall(call, wasInterrupted)),
    finishReason: refusal && finishReason === 'stop' ? 'refusal' : finishReason,
    ...present({
      rawFinishReason: reason || undefined,
      refusal: refusal || undefined,
      usage: usageIn(name, body),
      model: modelOf(body),
    }),
    messages: format.echo(body) as AssistantTurnItem<Response>[],
  };
}

/** The answer's text, without reasoning or refusals. `''` if there is none. */
export function extractText(provider: Provider, response: unknown): string {
  return readResponse(provider, response).text;
}

/**
 * The calls that your code must run. Answer a `malformed` call with an error, and do not run it.
 */
export function extractToolCalls(provider: Provider, response: unknown): ToolCall[] {
  return readResponse(provider, response).toolCalls;
}

/** Why the model stopped. For the provider's own value, use `readResponse`. */
export function extractFinishReason(provider: Provider, response: unknown): FinishReason {
  return readResponse(provider, response).finishReason;
}
