/** The smallest whole response of each format around the given content. */

export function chat(message: object, finish_reason: string | null = 'stop', rest: object = {}) {
  const choice = {
    index: 0,
    message: { role: 'assistant', content: null, ...message },
    finish_reason,
  };
  return { id: 'chatcmpl-1', object: 'chat.completion', choices: [choice], ...rest };
}

export function chatCall(text: unknown, id = 'call_1') {
  return { id, type: 'function', function: { name: 'refund', arguments: text } };
}

export function responses(output: object[], rest: object = {}) {
  return { id: 'resp_1', object: 'response', status: 'completed', output, ...rest };
}

export function outputText(text: string, rest: object = {}) {
  return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }], ...rest };
}

export function anthropic(content: object[], stop_reason = 'end_turn', rest: object = {}) {
  return { type: 'message', role: 'assistant', content, stop_reason, ...rest };
}

export function gemini(parts: object[], finishReason: string | null = 'STOP', rest: object = {}) {
  return { candidates: [{ content: { role: 'model', parts }, finishReason }], ...rest };
}

export function bedrock(content: object[], stopReason = 'end_turn') {
  return { output: { message: { role: 'assistant', content } }, stopReason };
}

export function ollama(message: object, done_reason = 'stop') {
  return { message: { role: 'assistant', content: '', ...message }, done: true, done_reason };
}

/** Makes any change to an input throw. */
export function frozen<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
