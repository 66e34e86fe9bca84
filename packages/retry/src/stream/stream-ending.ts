import { asKnownChunk, type KnownChunk } from './known-chunk.js';

/** A format that marks its end, so that a stream which closes without the mark was cut short. */
interface MarkedFormat {
  /** Strict enough that a stream of the user's own making is not held to the mark. */
  recognizes(chunk: KnownChunk): unknown;
  ends(chunk: KnownChunk): unknown;
}

const MARKED_FORMATS: readonly MarkedFormat[] = [
  // OpenAI Chat Completions
  {
    recognizes: ({ object }) => object === 'chat.completion.chunk',
    ends: ({ choices }) => choices?.[0]?.finish_reason,
  },
  // OpenAI Responses
  {
    recognizes: ({ type }) => type === 'response.created',
    ends: ({ type }) => type === 'response.completed' || type === 'response.incomplete',
  },
  // Anthropic
  {
    recognizes: ({ type, message }) => type === 'message_start' && message?.id,
    ends: ({ type }) => type === 'message_stop',
  },
  // Gemini
  {
    recognizes: ({ candidates }) => candidates?.[0]?.content?.role === 'model',
    ends: ({ candidates }) => candidates?.[0]?.finishReason,
  },
  // Bedrock
  { recognizes: ({ messageStart }) => messageStart, ends: ({ messageStop }) => messageStop },
  // Ollama
  { recognizes: ({ model, done }) => model && done === false, ends: ({ done }) => done },
  // The AI SDK, which sends a `finish` part even when the provider's stream broke off.
  {
    recognizes: ({ type }) => type === 'stream-start' || type === 'start-step',
    ends: ({ type, finishReason: reason }) =>
      type === 'finish' &&
      (typeof reason === 'object' ? reason?.unified : reason) !== 'interrupted',
  },
];

/** Whether the chunk belongs to a format that marks its end. */
export function promisesFinalChunk(chunk: unknown): boolean {
  return MARKED_FORMATS.some((format) => format.recognizes(asKnownChunk(chunk)));
}

export function isFinalChunk(chunk: unknown): boolean {
  return MARKED_FORMATS.some((format) => format.ends(asKnownChunk(chunk)));
}
