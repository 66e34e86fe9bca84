/** Writes the messages of a conversation in one provider's format. */
export interface Format {
  user(text: string): object;
  answer(text: string): object;
  /** The messages of one round: a reply with a call for each id, then the results. */
  round(ids: readonly string[], result: string): object[];
  image(base64: string): object;
}

const args = { city: 'Oslo' };
const json = JSON.stringify(args);
const plain = {
  user: (content: string): object => ({ role: 'user', content }),
  answer: (content: string): object => ({ role: 'assistant', content }),
};

export const FORMATS = {
  'openai-chat': {
    ...plain,
    round: (ids, content) => [
      {
        role: 'assistant',
        content: null,
        tool_calls: ids.map((id) => ({
          id,
          type: 'function',
          function: { name: 'weather', arguments: json },
        })),
      },
      ...ids.map((id) => ({ role: 'tool', tool_call_id: id, content })),
    ],
    image: (base64) => ({
      role: 'user',
      content: [{ type: 'image_url', image_url: { url: `data:image/png;base64,${base64}` } }],
    }),
  },
  'openai-responses': {
    user: plain.user,
    answer: (text) => ({
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text }],
    }),
    round: (ids, output) => [
      { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'gAAAAB' },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Looking.' }] },
      ...ids.map((id) => ({
        type: 'function_call',
        call_id: id,
        name: 'weather',
        arguments: json,
      })),
      ...ids.map((id) => ({ type: 'function_call_output', call_id: id, output })),
    ],
    image: (base64) => ({
      role: 'user',
      content: [{ type: 'input_image', image_url: `data:image/png;base64,${base64}` }],
    }),
  },
  anthropic: {
    ...plain,
    round: (ids, content) => [
      {
        role: 'assistant',
        content: ids.map((id) => ({ type: 'tool_use', id, name: 'weather', input: args })),
      },
      {
        role: 'user',
        content: ids.map((id) => ({ type: 'tool_result', tool_use_id: id, content })),
      },
    ],
    image: (data) => ({
      role: 'user',
      content: [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }],
    }),
  },
  gemini: {
    user: (text) => ({ role: 'user', parts: [{ text }] }),
    answer: (text) => ({ role: 'model', parts: [{ text }] }),
    round: (ids, output) => [
      { role: 'model', parts: ids.map(() => ({ functionCall: { name: 'weather', args } })) },
      {
        role: 'user',
        parts: ids.map(() => ({ functionResponse: { name: 'weather', response: { output } } })),
      },
    ],
    image: (data) => ({ parts: [{ inlineData: { mimeType: 'image/png', data } }] }),
  },
  bedrock: {
    user: (text) => ({ role: 'user', content: [{ text }] }),
    answer: (text) => ({ role: 'assistant', content: [{ text }] }),
    round: (ids, text) => [
      {
        role: 'assistant',
        content: ids.map((toolUseId) => ({ toolUse: { toolUseId, name: 'weather', input: args } })),
      },
      {
        role: 'user',
        content: [
          ...ids.map((toolUseId) => ({ toolResult: { toolUseId, content: [{ text }] } })),
          { cachePoint: { type: 'default' } },
        ],
      },
    ],
    image: (bytes) => ({
      role: 'user',
      content: [{ image: { format: 'png', source: { bytes } } }],
    }),
  },
  ollama: {
    ...plain,
    round: (ids, content) => [
      {
        role: 'assistant',
        content: '',
        tool_calls: ids.map(() => ({ function: { name: 'weather', arguments: args } })),
      },
      ...ids.map(() => ({ role: 'tool', tool_name: 'weather', content })),
    ],
    image: (base64) => ({ role: 'user', content: '', images: [base64] }),
  },
} satisfies Record<string, Format>;

/** A text of about this many tokens. */
export function words(count: number): string {
  return ' word'.repeat(count);
}
