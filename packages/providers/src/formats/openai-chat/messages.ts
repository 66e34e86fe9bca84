import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asList, asText, type Fields, joinField, ofType } from '../../fields.js';
import { callId } from '../../read/call-id.js';
import { isInterruption, meaningOf } from '../../read/finish-reason.js';
import { withAcceptedArguments } from '../../read/invalid-json.js';
import type { MessageFormat, RawCall } from '../../wire-format.js';

export const messages: MessageFormat = {
  isResponse: (value) =>
    isRecord(firstChoice(value).message) && value.object !== 'chat.completion.chunk',

  read(response) {
    const choice = firstChoice(response);
    const { content, refusal } = asFields(choice.message);
    const reason = asText(choice.finish_reason);
    return {
      text: asText(content) || joinField(ofType(content, 'text'), 'text'),
      calls: callsOf(response).map(toRawCall),
      reason,
      trueReason: choice.error ? 'error' : (hiddenReason(choice) ?? (reason || 'stop')),
      refusal: asText(refusal) || joinField(ofType(content, 'refusal'), 'refusal'),
    };
  },

  echo(response) {
    const message = { ...asFields(firstChoice(response).message) };
    const calls = callsOf(response);
    if (calls.length > 0) {
      if (asFields(message.function_call).name) delete message.function_call;
      return [{ ...message, tool_calls: calls.map(echoCall) }];
    }
    // Later DeepSeek models demand their reasoning back. R1 refuses that of a finished turn.
    if (/deepseek-r1/i.test(asText(response.model))) delete message.reasoning_content;
    const hasContent = asText(message.content) || asList(message.content).length > 0;
    return hasContent || message.refusal || message.audio ? [message] : [];
  },
};

function firstChoice(response: Fields): Fields {
  return asList(response.choices)[0] ?? {};
}

/** OpenRouter reports `tool_calls` even when its upstream ran out of tokens inside one. */
function hiddenReason(choice: Fields): string | undefined {
  const native = asText(choice.native_finish_reason);
  const isAbrupt = isInterruption(native) && meaningOf(native) !== 'other';
  return isAbrupt && !isInterruption(asText(choice.finish_reason)) ? native : undefined;
}

/** Gives each call an id, since its result needs one. That makes a `function_call` a tool call too. */
function callsOf(response: Fields): (Fields & { id: string })[] {
  const message = asFields(firstChoice(response).message);
  const calls = asList(message.tool_calls);
  // Snowflake sends a blank `function_call` with every answer.
  if (calls.length === 0 && asFields(message.function_call).name) {
    calls.push({ type: 'function', function: message.function_call });
  }
  return calls.map((call, position) => ({ ...call, id: callId(call.id, response, position) }));
}

function toRawCall(call: Fields & { id: string }, position: number, calls: Fields[]): RawCall {
  const { name, arguments: text, input } = asFields(call.function ?? call.custom);
  const isFreeText = !call.function;
  const isLast = position === calls.length - 1;
  return { id: call.id, name, input: isFreeText ? input : text, isLast, isFreeText };
}

function echoCall(call: Fields): Fields {
  if (!isRecord(call.function)) return call;
  // Added by the SDK's `parse` and `stream` helpers.
  const { parsed_arguments, ...sent } = call.function;
  return { ...call, function: withAcceptedArguments(sent) };
}
