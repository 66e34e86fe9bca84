// Text generation from a bare prompt, and the other calls that answer as a wire format does.

import { asFields, asList, asText, type Fields } from '../fields.js';
import { FORMATS } from '../formats/formats.js';
import { countGiven, flatList, outputLimit } from '../read/request-body.js';
import { jsonLines } from '../stream/framing.js';
import type { Endpoint, EventReading } from './endpoint.js';

/** OpenAI's older API, and Mistral's `/fim/completions` and `/agents/completions`. */
export const completions: Endpoint = {
  path: /\/completions$/,

  readRequest(body) {
    const { prompt, suffix, max_tokens, best_of, n } = body;
    // A list of numbers is one prompt, as tokens.
    const prompts = flatList(prompt).filter((item) => typeof item !== 'number').length;
    const choices = (countGiven(best_of ?? n) ?? 1) * Math.max(1, prompts);
    const chat = FORMATS.openai.requests.readChat(body);
    return {
      ...chat,
      // Mistral's agents take a conversation at this path.
      operation: chat.messages.length > 0 ? undefined : 'text_completion',
      messages: flatList(prompt, suffix, chat.messages),
      maxOutputTokens: outputLimit(max_tokens, choices),
      choices,
      agentId: asText(body.agent_id) || undefined,
    };
  },

  repliesIn: 'openai',
  stream: { reader: choiceReader },
};

/** The stream is whole when each choice that began has finished. */
function choiceReader(): (chunk: Fields) => EventReading {
  const accumulator = FORMATS.openai.stream.accumulate();
  return (chunk) => {
    const choices = asList(chunk.choices).map(({ text, ...choice }) => ({
      delta: { content: text },
      ...choice,
    }));
    return {
      ...accumulator.push({ ...chunk, choices }),
      text: choices.map(({ delta }) => asText(asFields(delta).content)).join(''),
      reply: accumulator.head(),
    };
  };
}

export const compaction: Endpoint = {
  path: /\/responses\/compact$/,
  readRequest: (body) => FORMATS['openai-responses'].requests.readChat(body),
  repliesIn: 'openai-responses',
};

export const ollamaGenerate: Endpoint = {
  path: /\/api\/generate$/,
  accepts: ({ model }) => typeof model === 'string',

  readRequest: ({ system, prompt, suffix, images, format, options }) => ({
    vendor: 'ollama',
    operation: 'text_completion',
    messages: flatList(system, { role: 'user', content: prompt, images }, suffix),
    specs: flatList(format),
    maxOutputTokens: outputLimit(asFields(options).num_predict),
  }),

  repliesIn: 'ollama',

  stream: {
    isAskedFor: ({ stream }) => stream !== false,
    framingFor: () => jsonLines,
    reader: () => (chunk) => ({
      text: asText(chunk.thinking) + asText(chunk.response),
      // A model that draws reports its steps in place of text.
      hasContent: 'completed' in chunk,
      reply: chunk,
      isFinal: chunk.done === true,
    }),
  },
};
