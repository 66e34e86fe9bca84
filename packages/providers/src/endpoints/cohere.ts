// Cohere's chat. Its embeddings and reranking are in `embeddings.ts`.

import { asFields, asText, type Fields, firstOf } from '../fields.js';
import { countGiven, flatList, namesOf, outputLimit, pluck } from '../read/request-body.js';
import { jsonLines, serverSentEvents } from '../stream/framing.js';
import { readAnyReply } from './any-usage.js';
import type { Endpoint, EventReading } from './endpoint.js';
import { usageOr } from './generated.js';

export const cohereChat: Endpoint = {
  path: /\/v2\/chat$/,
  accepts: ({ messages }) => Array.isArray(messages),

  readRequest: (body) => ({
    messages: flatList(body.messages, body.documents),
    specs: flatList(body.tools, body.response_format),
    maxOutputTokens: outputLimit(body.max_tokens),
    toolNames: namesOf(pluck(body.tools, 'function')),
  }),

  readReply: (reply) => ({
    ...usageOr(readAnyReply(reply).usage, reply.message),
    finishReason: asText(reply.finish_reason) || undefined,
    calledTools: namesOf(pluck(asFields(reply.message).tool_calls, 'function')),
  }),

  stream: { reader: () => readEvent },
};

function readEvent({ type, delta }: Fields): EventReading {
  const { message, ...ending } = asFields(delta);
  if (type === 'message-end') return { reply: ending, isFinal: true, error: failureIn(ending) };
  const { content, tool_plan, tool_calls } = asFields(message);
  const { text, thinking } = asFields(content);
  const call = asFields(asFields(tool_calls).function);
  return {
    text: [text, thinking, tool_plan, call.arguments].map(asText).join(''),
    calledTool: asText(call.name),
  };
}

/** The first version's `chat` and `generate`, which `CohereClient` still calls. */
export const cohereV1: Endpoint = {
  path: /\/v1\/(chat|generate)$/,
  accepts: ({ message, prompt }) => typeof (message ?? prompt) === 'string',

  readRequest: (body) => ({
    operation: body.message === undefined ? 'text_completion' : undefined,
    messages: flatList(
      body.preamble,
      body.chat_history,
      body.message ?? body.prompt,
      body.documents,
      body.tool_results,
    ),
    specs: flatList(body.tools, body.response_format),
    maxOutputTokens: outputLimit(body.max_tokens, body.num_generations),
    choices: countGiven(body.num_generations),
    toolNames: namesOf(flatList(body.tools)),
    storedContextId: asText(body.conversation_id) || undefined,
    isRepeatable: body.conversation_id == null,
  }),

  readReply: (reply) => ({
    ...usageOr(readAnyReply(reply).usage, reply.text ?? reply.generations),
    finishReason:
      asText(reply.finish_reason ?? firstOf(reply.generations).finish_reason) || undefined,
    calledTools: namesOf(flatList(reply.tool_calls)),
  }),

  stream: {
    framingFor: (headers) =>
      headers.get('accept') === serverSentEvents.contentType ? serverSentEvents : jsonLines,
    reader: () => readV1Event,
  },
};

function readV1Event(event: Fields): EventReading {
  if (!event.is_finished && event.event_type !== 'stream-end') {
    return { text: asText(event.text), hasContent: 'tool_call_delta' in event };
  }
  return {
    reply: asFields(event.response),
    isFinal: true,
    error: failureIn({ finish_reason: event.finish_reason, error: event.err }),
  };
}

/** Cohere closes a stream that has failed with its usual last event. */
function failureIn({ finish_reason, error }: Fields): unknown {
  if (finish_reason !== 'ERROR' && finish_reason !== 'TIMEOUT') return undefined;
  return { type: finish_reason, message: error ?? 'The generation failed.' };
}
