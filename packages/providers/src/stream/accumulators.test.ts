import { collectStream, type Provider, readResponse } from '@agentrig/providers';
import { describe, expect, it } from 'vitest';
import { frozen, gemini, outputText, responses } from '../responses.test-support.js';
import { StreamCollector } from './collect-stream.js';

/** Through JSON, as when a response is recorded and replayed. */
async function read(provider: Provider, chunks: object[]) {
  return readResponse(
    provider,
    JSON.parse(JSON.stringify(await collectStream(provider, frozen(chunks)))),
  );
}

describe('Chat Completions', () => {
  const delta = (delta: object, choice: object = {}, rest: object = {}) => ({
    choices: [{ index: 0, delta, ...choice }],
    ...rest,
  });
  const stop = delta({}, { finish_reason: 'stop' });
  const call = (index: number | undefined, id: string, name: string, text: string) =>
    delta({ tool_calls: [{ index, id, function: { name, arguments: text } }] });
  const usage = (completion_tokens: number) => ({ usage: { prompt_tokens: 9, completion_tokens } });

  it.each([
    [
      'interleaved',
      [call(0, 'a', 'f', '{"n"'), call(1, 'b', 'f', '{"n":2}'), call(0, '', '', ':1}')],
    ],
    ['counted from 1', [call(1, 'a', 'f', '{"n":1}'), call(2, 'b', 'f', '{"n":2}')]],
    [
      'without an index',
      [
        call(undefined, 'a', 'f', '{"n"'),
        call(undefined, '', '', ':1}'),
        call(undefined, 'b', 'f', '{"n":2}'),
      ],
    ],
    ['under one index', [call(0, 'a', 'f', '{"n":1}'), call(0, 'b', 'f', '{"n":2}')]],
    ['without ids', [call(undefined, '', 'f', '{"n":1}'), call(undefined, '', 'f', '{"n":2}')]],
    [
      'with id and name repeated',
      [call(0, 'a', 'f', '{"n"'), call(0, 'a', 'f', ':1}'), call(1, 'b', 'f', '{"n":2}')],
    ],
  ])('joins calls %s', async (_, chunks) => {
    const { toolCalls } = await read('openai', [...chunks, stop]);
    expect(toolCalls).toEqual(
      [1, 2].map((n) => ({ id: expect.stringMatching(/./), name: 'f', arguments: { n } })),
    );
  });

  it.each([
    ['after the end', [delta({ content: 'a' }), stop, { choices: [], ...usage(2) }]],
    ['repeated', [delta({ content: 'a' }, {}, usage(1)), { ...stop, ...usage(2) }]],
    ['under x_groq', [delta({ content: 'a' }), { ...stop, x_groq: usage(2) }]],
    [
      'in place of a finish reason',
      [delta({ content: 'a' }), delta({ content: '' }, {}, usage(2))],
    ],
  ])('takes usage %s', async (_, chunks) => {
    expect(await read('openai', chunks)).toMatchObject({
      text: 'a',
      finishReason: 'stop',
      usage: { inputTokens: 9, outputTokens: 2 },
    });
  });

  it('does not take running usage, or one of two choices, for the end', async () => {
    await expect(
      read('openai', [delta({ content: 'a' }, {}, usage(1)), delta({}, {}, usage(1))]),
    ).rejects.toThrow('final event');
    await expect(
      read('openai', [delta({ content: 'a' }), delta({ content: 'b' }, { index: 1 }), stop]),
    ).rejects.toThrow('final event');
    await expect(
      read('openai', [delta({ content: 'a' }), stop, delta({ content: 'b' }, { index: 1 })]),
    ).rejects.toThrow('final event');
  });

  it("keeps choices apart, and sees past Azure's empty chunks", async () => {
    const filter = { id: '', object: '', model: '', choices: [] };
    const chunks = [
      filter,
      delta({ content: 'x' }, { index: 1, finish_reason: 'stop' }),
      delta({ content: 'a' }, {}, { id: 'c', model: 'm' }),
      stop,
      filter,
    ];
    expect(await collectStream('azure', chunks)).toMatchObject({
      id: 'c',
      model: 'm',
      object: 'chat.completion',
      choices: [{ message: { content: 'a' } }, { message: { content: 'x' } }],
    });
  });

  it('joins the reasoning that must be echoed', async () => {
    const detail = (fields: object) => ({
      reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }],
    });
    const thinking = (text: string) => ({ type: 'thinking', thinking: [{ type: 'text', text }] });
    const { text, messages } = await read('openai', [
      delta({ role: 'assistant', content: '', reasoning_content: 'h', ...detail({ text: 'h' }) }),
      delta({
        role: 'assistant',
        content: [thinking('h')],
        reasoning_content: 'm',
        ...detail({ text: 'm' }),
      }),
      delta({
        content: [thinking('m')],
        ...detail({ signature: 's' }),
        extra_content: { google: { thought_signature: 't' } },
      }),
      delta({ content: 'Hel' }),
      delta({ content: 'lo', reasoning_content: null }),
      stop,
    ]);
    expect(text).toBe('Hello');
    expect(messages).toEqual([
      {
        role: 'assistant',
        content: [thinking('hm'), { type: 'text', text: 'Hello' }],
        reasoning_content: 'hm',
        ...detail({ text: 'hm', signature: 's' }),
        extra_content: { google: { thought_signature: 't' } },
      },
    ]);
  });

  it('lets a late filter override a stop', async () => {
    const { finishReason } = await read('azure', [
      stop,
      delta({}, { finish_reason: 'content_filter' }),
      stop,
    ]);
    expect(finishReason).toBe('content_filter');
  });

  it('keeps the nulls of arguments that come as an object', async () => {
    const chunk = delta({
      tool_calls: [{ id: 'a', function: { name: 'f', arguments: { n: null } } }],
    });
    expect((await read('openai', [chunk, stop])).toolCalls[0]?.arguments).toEqual({ n: null });
  });

  it('tells chunk by chunk how far the stream is', () => {
    const collector = new StreamCollector('openai');
    const states = [
      delta({ role: 'assistant', content: '' }, {}, { model: 'm' }),
      delta({ content: 'a' }),
      stop,
      { choices: [], ...usage(2) },
    ].map((chunk) => {
      collector.push(chunk);
      return [
        collector.model,
        collector.hasContent,
        collector.isComplete,
        collector.usage?.outputTokens,
      ];
    });
    expect(states).toEqual([
      ['m', false, false, undefined],
      ['m', true, false, undefined],
      ['m', true, true, undefined],
      ['m', true, true, 2],
    ]);
  });
});

describe('Responses', () => {
  it.each(['incomplete', 'completed'])('marks a call that never ended (%s)', async (status) => {
    const item = { type: 'function_call', call_id: 'c', name: 'f', arguments: '' };
    const { toolCalls } = await read('openai-responses', [
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.function_call_arguments.delta', output_index: 0, delta: '{"n":1' },
      { type: `response.${status}`, response: responses([], { status }) },
    ]);
    expect(toolCalls).toEqual([
      { id: 'c', name: 'f', arguments: '{"n":1', malformed: 'truncated' },
    ]);
  });

  const reasoning = { type: 'reasoning', id: 'r', encrypted_content: 'whole' };
  const events = [
    {
      type: 'response.output_item.added',
      output_index: 0,
      item: { ...reasoning, id: 'other', encrypted_content: 'part' },
    },
    { type: 'response.reasoning_summary_text.delta', delta: 'hm' },
    { type: 'response.output_item.done', output_index: 0, item: reasoning },
    { type: 'response.output_item.done', output_index: 1, item: outputText('a') },
  ];

  it.each([[[]], [[{ type: 'reasoning', id: 'r' }, outputText('a')]]])(
    'fills in what the final output %j lacks',
    async (output) => {
      const { text, messages } = await read('azure', [
        ...events,
        { type: 'response.completed', response: responses(output) },
      ]);
      expect({ text, messages }).toEqual({ text: 'a', messages: [reasoning, outputText('a')] });
    },
  );
});

describe('Anthropic', () => {
  const start = (content: object[] = []) => ({
    type: 'message_start',
    message: { content, usage: { input_tokens: 5, cache_read_input_tokens: 1, output_tokens: 1 } },
  });
  const block = (index: number, content_block: object, ...deltas: object[]) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const end = (stop_reason: string) => [
    {
      type: 'message_delta',
      delta: { stop_reason },
      usage: { input_tokens: 50, cache_read_input_tokens: null, output_tokens: 7 },
    },
    { type: 'message_stop' },
  ];
  const json = (partial_json: string) => ({ type: 'input_json_delta', partial_json });
  const toolUse = { type: 'tool_use', id: 't', name: 'f', input: {} };

  it('joins every kind of delta, and overwrites the counts', async () => {
    const { messages, toolCalls, usage } = await read('anthropic', [
      start(),
      { type: 'ping' },
      ...block(
        0,
        { type: 'thinking', thinking: '' },
        { thinking: 'h' },
        { thinking: 'm' },
        { signature: 's' },
      ),
      ...block(1, { ...toolUse, type: 'server_tool_use' }, json('{"q"'), json(':1}')),
      ...block(
        2,
        { type: 'text', text: '', citations: [] },
        { citation: { url: 'u' } },
        { text: 'a' },
      ),
      ...block(3, toolUse, json('')),
      ...end('tool_use'),
    ]);
    expect(messages[0].content).toEqual([
      { type: 'thinking', thinking: 'hm', signature: 's' },
      { ...toolUse, type: 'server_tool_use', input: { q: 1 } },
      { type: 'text', text: 'a', citations: [{ url: 'u' }] },
      toolUse,
    ]);
    expect(toolCalls).toEqual([{ id: 't', name: 'f', arguments: {} }]);
    expect(usage).toEqual({ inputTokens: 51, outputTokens: 7, cacheReadTokens: 1 });
  });

  it('names the model that took over', async () => {
    const fallback = block(0, { type: 'fallback', from: { model: 'a' }, to: { model: 'b' } });
    expect((await read('anthropic', [start(), ...fallback, ...end('end_turn')])).model).toBe('b');
  });

  it('forgets an answer that was started over', async () => {
    const restart = { type: 'message_start', message: { id: 'second' } };
    expect(
      (await read('anthropic', [start(), ...block(1, toolUse), restart, ...end('end_turn')]))
        .toolCalls,
    ).toEqual([]);
  });

  it('keeps a call that came whole in message_start', async () => {
    const { toolCalls } = await read('anthropic', [
      start([{ ...toolUse, input: { n: 1 } }]),
      ...end('tool_use'),
    ]);
    expect(toolCalls).toEqual([{ id: 't', name: 'f', arguments: { n: 1 } }]);
  });

  it.each([
    ['{"n": "a', 'truncated'],
    ['{"n": 1,}', 'syntax'],
    ['{"n": 9007199254740993}', 'syntax'],
  ])('marks %s, in a turn that can be sent back', async (text, malformed) => {
    const { toolCalls, messages } = await read('anthropic', [
      start(),
      ...block(0, toolUse, json(text)),
      ...end('tool_use'),
    ]);
    expect(toolCalls).toEqual([{ id: 't', name: 'f', arguments: text, malformed }]);
    expect(messages[0].content[0].input).toEqual({ INVALID_JSON: text });
  });
});

describe('Gemini', () => {
  const part = (part: object) => gemini([part], null);
  const named = part({ functionCall: { name: 'f', willContinue: true }, thoughtSignature: 's' });
  const values = (...partialArgs: object[]) =>
    part({ functionCall: { partialArgs, willContinue: true } });
  const stop = gemini([{ text: '' }]);

  it('joins text, but never across a thought or a signature', async () => {
    const signed = { text: '', thoughtSignature: 's' };
    const { messages, usage } = await read('gemini', [
      ...[{ text: 'hm', thought: true }, { text: 'a' }, { text: 'b' }, signed].map(part),
      { usageMetadata: { promptTokenCount: 3, candidatesTokenCount: 1 } },
      { usageMetadata: { promptTokenCount: 3, candidatesTokenCount: 2 } },
      { ...stop, usageMetadata: { trafficType: 'ON_DEMAND' } },
    ]);
    expect(messages[0].parts).toEqual([{ text: 'hm', thought: true }, { text: 'ab' }, signed]);
    expect(usage).toEqual({ inputTokens: 3, outputTokens: 2 });
  });

  it('builds streamed arguments, with no closing part', async () => {
    const { messages, toolCalls } = await read('gemini', [
      named,
      values({ jsonPath: '$.items[0].name', stringValue: 'Te', willContinue: true }),
      values(
        { jsonPath: '$.items[0].name', stringValue: 'a' },
        { jsonPath: '$.items[1]', numberValue: 0 },
      ),
      values(
        { jsonPath: "$['a.b']", boolValue: false },
        { jsonPath: '$.__proto__.x', nullValue: 'NULL_VALUE' },
      ),
      stop,
    ]);
    const args = JSON.parse('{"items":[{"name":"Tea"},0],"a.b":false,"__proto__":{"x":null}}');
    expect(toolCalls).toEqual([{ id: expect.any(String), name: 'f', arguments: args }]);
    expect(messages[0].parts).toEqual([
      { functionCall: { name: 'f', args }, thoughtSignature: 's' },
    ]);
    expect({}).not.toHaveProperty('x');
  });

  it.each([
    ['a string left open', [values({ jsonPath: '$.a', stringValue: 'Te', willContinue: true })]],
    ['a skipped item', [values({ jsonPath: '$.a[999999999]', numberValue: 1 })]],
    ['an unreadable path', [values({ jsonPath: '$..a', numberValue: 1 })]],
    ['arguments that never began', []],
  ])('marks %s', async (_, chunks) => {
    expect((await read('gemini', [named, ...chunks, stop])).toolCalls).toMatchObject([
      { malformed: 'truncated' },
    ]);
  });

  it('takes a stop back when more follows, as it does around code execution', async () => {
    const begun = [gemini([{ executableCode: {} }]), gemini([{ codeExecutionResult: {} }], null)];
    await expect(read('gemini', begun)).rejects.toThrow('before its final event');
    const signature = gemini([{ text: '', thoughtSignature: 's' }], null);
    expect((await read('gemini', [...begun, gemini([{ text: '4' }]), signature])).text).toBe('4');
  });

  it('does not end with an unspecified reason', async () => {
    await expect(
      read('gemini', [gemini([{ text: 'a' }], 'FINISH_REASON_UNSPECIFIED')]),
    ).rejects.toThrow('final event');
  });

  it('ends with a blocked prompt', async () => {
    expect(
      (await read('gemini', [{ promptFeedback: { blockReason: 'SAFETY' } }])).finishReason,
    ).toBe('content_filter');
  });
});

describe('Bedrock', () => {
  const delta = (contentBlockIndex: number, delta: object) => ({
    contentBlockDelta: { contentBlockIndex, delta, p: 'abc' },
  });
  const start = (contentBlockIndex: number, start: object) => ({
    contentBlockStart: { contentBlockIndex, start },
  });
  const stop = { messageStop: { stopReason: 'tool_use', p: 'abc' } };

  it('joins every kind of block, and the usage after the stop', async () => {
    const usage = { inputTokens: 1, outputTokens: 2 };
    const search = { toolUseId: 's', name: 'search', type: 'server_tool_use' };
    const content = [
      { reasoningContent: { reasoningText: { text: 'hm', signature: 's' } } },
      { toolUse: { ...search, input: { q: 1 } } },
      { toolResult: { toolUseId: 's', content: [{ json: { hits: 0 } }] } },
      { citationsContent: { content: [{ text: 'a' }], citations: [{ title: 't' }] } },
      { text: 'b' },
    ];
    const chunks = [
      ...[{ text: 'h' }, { text: 'm' }, { signature: 's' }].map((reasoningContent) =>
        delta(0, { reasoningContent }),
      ),
      start(1, { toolUse: search }),
      ...['{"q"', ':1}'].map((input) => delta(1, { toolUse: { input } })),
      start(2, { toolResult: { toolUseId: 's' } }),
      delta(2, { toolResult: [{ json: { hits: 0 } }] }),
      delta(3, { citation: { title: 't' } }),
      delta(3, { text: 'a' }),
      delta(4, { text: 'b' }),
      stop,
      { metadata: { usage, p: 'abc' } },
    ];
    expect(await collectStream('bedrock', frozen(chunks))).toEqual({
      output: { message: { role: 'assistant', content } },
      stopReason: 'tool_use',
      usage,
    });
  });

  it.each([
    [[btoa('a'), btoa('b')], btoa('ab')],
    [[Uint8Array.of(1), Uint8Array.of(2)], Uint8Array.of(1, 2)],
  ])('keeps redacted reasoning in the form it came in', async (pieces, redactedContent) => {
    const chunks = [
      ...pieces.map((redactedContent) => delta(0, { reasoningContent: { redactedContent } })),
      stop,
    ];
    expect(await collectStream('bedrock', chunks)).toMatchObject({
      output: { message: { content: [{ reasoningContent: { redactedContent } }] } },
    });
  });
});

it("joins the pieces of Bedrock's images", async () => {
  const deltas = ['a', 'b'].map((piece) => ({
    contentBlockDelta: { delta: { image: { source: { bytes: btoa(piece) } } } },
  }));
  const { messages } = await read('bedrock', [
    { contentBlockStart: { start: { image: { format: 'png' } } } },
    ...deltas,
    { messageStop: { stopReason: 'end_turn' } },
  ]);
  expect(messages[0].content).toEqual([
    { image: { format: 'png', source: { bytes: btoa('ab') } } },
  ]);
});

describe('Ollama', () => {
  it('joins text and thinking, and keeps each call whole', async () => {
    const call = (index: number) => ({ function: { index, name: 'f', arguments: { index } } });
    const chunks = [
      { thinking: 'h' },
      { thinking: 'm', content: 'a' },
      { content: 'b', tool_calls: [call(0)] },
      { tool_calls: [call(1)] },
    ];
    const { messages } = await read('ollama', [
      ...chunks.map((message) => ({ message: { role: 'assistant', ...message }, done: false })),
      { done: true },
    ]);
    expect(messages).toEqual([
      { role: 'assistant', thinking: 'hm', content: 'ab', tool_calls: [call(0), call(1)] },
    ]);
    expect(
      (
        await read('ollama', [
          { response: 'a', done: false },
          { response: 'b', done: true },
        ])
      ).text,
    ).toBe('ab');
  });
});
