import { extractToolCalls, type Provider, toolResultMessages } from '@agentrig/providers';
import { expect, it } from 'vitest';
import { gemini, ollama } from '../responses.test-support.js';

const [good, bad] = ['[1]', '{"error":"no"}'];
const results = [
  { id: 'a', name: 'list', content: good },
  { id: 'b', name: 'refund', content: bad, isError: true },
];

it.each<[Provider, object[]]>([
  [
    'openai',
    [
      { role: 'tool', tool_call_id: 'a', content: good },
      { role: 'tool', tool_call_id: 'b', content: bad },
    ],
  ],
  [
    'openai-responses',
    [
      { type: 'function_call_output', call_id: 'a', output: good },
      { type: 'function_call_output', call_id: 'b', output: bad },
    ],
  ],
  [
    'anthropic',
    [
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 'a', content: good },
          { type: 'tool_result', tool_use_id: 'b', content: bad, is_error: true },
        ],
      },
    ],
  ],
  [
    'gemini',
    [
      {
        role: 'user',
        parts: [
          { functionResponse: { id: 'a', name: 'list', response: { output: [1] } } },
          { functionResponse: { id: 'b', name: 'refund', response: { error: 'no' } } },
        ],
      },
    ],
  ],
  [
    'bedrock',
    [
      {
        role: 'user',
        content: [
          { toolResult: { toolUseId: 'a', content: [{ text: good }] } },
          { toolResult: { toolUseId: 'b', content: [{ text: bad }] } },
        ],
      },
    ],
  ],
  [
    'ollama',
    [
      { role: 'tool', content: good, tool_name: 'list', tool_call_id: 'a' },
      { role: 'tool', content: bad, tool_name: 'refund', tool_call_id: 'b' },
    ],
  ],
])('answers %s', (provider, expected) => {
  expect(toolResultMessages(provider, results)).toStrictEqual(expected);
  expect(toolResultMessages(provider, [])).toEqual([]);
});

it.each<[Provider, object]>([
  ['gemini', gemini([{ functionCall: { name: 'a' } }])],
  ['ollama', ollama({ tool_calls: [{ function: { name: 'a' } }] })],
])('sends %s no id that it never gave', (provider, response) => {
  const answers = extractToolCalls(provider, response).map((call) => ({ ...call, content: '1' }));
  expect(answers).toHaveLength(1);
  expect(JSON.stringify(toolResultMessages(provider, answers))).not.toContain('id"');
});

it.each([
  ['us.amazon.nova-pro-v1:0', 'error'],
  ['anthropic.claude-sonnet-4-5', 'error'],
  ['meta.llama3-1', undefined],
])('flags a failure for %s as %s', (model, status) => {
  expect(toolResultMessages('bedrock', results, { model })[0]?.content[1]?.toolResult.status).toBe(
    status,
  );
});

it.each(['plain', '{"id":12345678901234567891}', '{"$ref":"#/a"}'])(
  'gives Gemini %s as text',
  (content) => {
    const [message] = toolResultMessages('gemini', [{ id: 'a', name: 'a', content }]);
    expect(message?.parts[0]?.functionResponse.response).toEqual({ output: content });
  },
);

it('never sends Bedrock blank text, or Anthropic a blank failure', () => {
  const blank = [{ id: 'a', name: 'a', content: '', isError: true }];
  expect(toolResultMessages('bedrock', blank)[0]?.content[0]?.toolResult.content).toEqual([
    { text: '""' },
  ]);
  expect(toolResultMessages('anthropic', blank)[0]?.content[0]?.content).toBe('Failed.');
});

it('refuses content that is not text', () => {
  expect(() =>
    toolResultMessages('openai', [{ id: 'a', name: 'a', content: {} as string }]),
  ).toThrow('results[0].content must be a string');
});
