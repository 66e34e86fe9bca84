import { extractToolCalls, type Provider, readResponse } from '@agentrig/providers';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  anthropic,
  bedrock,
  chat,
  chatCall,
  gemini,
  ollama,
  responses,
} from '../responses.test-support.js';

function callFor(text: unknown, reason = 'tool_calls') {
  return extractToolCalls('openai', chat({ tool_calls: [chatCall(text)] }, reason))[0];
}

describe('arguments as text', () => {
  it.each(['{}', '', ' ', 'null', undefined, null])(
    'reads %j as none, unless the limit was hit',
    (text) => {
      expect(callFor(text)).toStrictEqual({ id: 'call_1', name: 'refund', arguments: {} });
      expect(callFor(text, 'length')).toMatchObject({ arguments: text, malformed: 'truncated' });
    },
  );

  it.each([
    "{'id': 1}",
    '{"id": 1}{"id": 2}',
    '{"id": 9007199254740993}',
    '{"ids": [1, -12345678901234567890.0]}',
    '{"amount": 1e999}',
    '{"amount": 1e-999}',
    '{"amount": 1.00000000000000000001}',
    '{"amount": 4503599627370497.5}',
    '{"amount": 9007199254740993.5}',
    '{"id": 1.234567890123456789e18}',
    '{"id": 1, "id": 2}',
    '{"a": {"id": "x y", "b": [1, 2], "\\u0069d": "xy"}}',
    '{"INVALID_JSON": "{"}',
  ])('marks %s unparsable', (text) => {
    expect(callFor(text)).toMatchObject({ arguments: text, malformed: 'syntax' });
  });

  it.each([
    '{"id": 9007199254740991, "big": 10000000000000000, "mole": 6.022e23, "zero": 0e5, "ten": 1.000e1, "pi": 3.14159265358979323846}',
    '{"id": [1, 2], "id": [1,2]}',
    '{"id": "12345678901234567890", "a": {"id": 1}, "b": [{"id": 2}, {"id": 3}], "c": "\\"id\\": {"}',
    '{"__proto__": {"admin": true}}',
  ])('accepts %s', (text) => {
    expect(callFor(text)).toStrictEqual({
      id: 'call_1',
      name: 'refund',
      arguments: JSON.parse(text),
    });
  });

  it('marks every proper prefix of an object cut off, whatever the finish reason', () => {
    const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }));
    fc.assert(
      fc.property(values, fc.nat(), (value, seed) => {
        const json = JSON.stringify(value);
        const prefix = json.slice(0, 1 + (seed % (json.length - 1)));
        expect(callFor(prefix)).toMatchObject({ arguments: prefix, malformed: 'truncated' });
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('reads megabytes of escapes', () => {
    const body = 'line "one"\n'.repeat(300_000);
    expect(callFor(JSON.stringify({ body }))?.arguments).toEqual({ body });
  });

  it('trusts a closed object, and an earlier call, under a length stop', () => {
    const response = chat({ tool_calls: [chatCall('', 'a'), chatCall('{"id":1}', 'b')] }, 'length');
    expect(extractToolCalls('openai', response).map(({ malformed }) => malformed)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("goes by OpenRouter's native reason", () => {
    const [choice] = chat({ tool_calls: [chatCall('')] }, 'tool_calls').choices;
    expect(
      readResponse('openai', {
        choices: [{ ...choice, native_finish_reason: 'max_output_tokens' }],
      }),
    ).toMatchObject({
      finishReason: 'length',
      toolCalls: [{ malformed: 'truncated' }],
    });
  });

  it('goes by the status of a Responses item, and answers its call_id', () => {
    const item = {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'call_1',
      name: 'a',
      arguments: '{}',
      status: 'incomplete',
    };
    expect(extractToolCalls('openai-responses', responses([item]))).toEqual([
      { id: 'call_1', name: 'a', arguments: '{}', malformed: 'truncated' },
    ]);
  });

  it("leaves a custom tool's prose alone", () => {
    const call = { id: 'c', type: 'custom', custom: { name: 'sql', input: 'SELECT 1' } };
    expect(extractToolCalls('openai', chat({ tool_calls: [call] }))).toEqual([
      { id: 'c', name: 'sql', arguments: 'SELECT 1' },
    ]);
  });

  it('echoes broken text as valid JSON, uncompleted', () => {
    const { messages } = readResponse(
      'openai',
      chat({ tool_calls: [chatCall('{"id": "A')] }, 'length'),
    );
    expect(messages).toMatchObject([
      { tool_calls: [chatCall(JSON.stringify({ INVALID_JSON: '{"id": "A' }))] },
    ]);
  });
});

describe.each<[Provider, (inputs: object[], isCut: boolean) => object]>([
  [
    'anthropic',
    (inputs, isCut) =>
      anthropic(
        inputs.map((input) => ({ type: 'tool_use', id: 't', name: 'a', input })),
        isCut ? 'max_tokens' : 'tool_use',
      ),
  ],
  [
    'bedrock',
    (inputs, isCut) =>
      bedrock(
        inputs.map((input) => ({ toolUse: { toolUseId: 't', name: 'a', input } })),
        isCut ? 'max_tokens' : 'tool_use',
      ),
  ],
  [
    'gemini',
    (inputs, isCut) =>
      gemini(
        [...inputs.map((args) => ({ functionCall: { name: 'a', args } })), { text: '' }],
        isCut ? 'MAX_TOKENS' : 'STOP',
      ),
  ],
  [
    'ollama',
    (inputs, isCut) =>
      ollama(
        { tool_calls: inputs.map((input) => ({ function: { name: 'a', arguments: input } })) },
        isCut ? 'length' : 'stop',
      ),
  ],
])('arguments as objects from %s', (provider, around) => {
  const marks = (response: object) =>
    extractToolCalls(provider, response).map(({ malformed }) => malformed);

  it('suspects only the last call of a length stop', () => {
    expect(marks(around([{ id: 1 }, { id: 2 }], true))).toEqual([undefined, 'truncated']);
    expect(marks(around([{ id: 1 }, { id: 2 }], false))).toEqual([undefined, undefined]);
  });

  it('marks an id that lost digits on its way', () => {
    expect(
      marks(around([JSON.parse('{"a":[12345678901234567891]}'), { wei: 1e18 }], false)),
    ).toEqual(['syntax', undefined]);
  });
});

it('suspects a call that a refusal stopped, but not one that text followed', () => {
  const call = { type: 'tool_use', id: 't', name: 'a', input: { id: 1 } };
  expect(extractToolCalls('anthropic', anthropic([call], 'refusal'))[0]?.malformed).toBe(
    'truncated',
  );
  expect(
    extractToolCalls('anthropic', anthropic([call, { type: 'text', text: 'So' }], 'max_tokens')),
  ).toEqual([{ id: 't', name: 'a', arguments: { id: 1 } }]);
});
