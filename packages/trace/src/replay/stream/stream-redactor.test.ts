import type { TracerOptions } from '@agentrig/trace';
import { loadRecording, Recorder, Replayer, ReplayStalledError } from '@agentrig/trace/replay';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor } from '../../redactor.js';
import { drain, inMemory } from '../../scratch.test-support.js';
import { record, tool } from '../record.test-support.js';

const CALL = { kind: 'model', name: 'm', input: 'Hi' };
const KEY = `sk-proj-${'Q7'.repeat(20)}`;
const SECRETS = [
  KEY,
  `AIza${'Q7'.repeat(17)}`,
  `Authorization: Bearer ${'Q7'.repeat(12)}`,
  'Authorization: Basic Q7Q7Q7==',
  `postgres://app:${'Q7'.repeat(60)}@db/main`,
  `eyJ${'Q7'.repeat(70)}.${'Q7'.repeat(30)}.Q7Q7`,
  `-----BEGIN ENCRYPTED PRIVATE KEY-----\n${'Q7Q7\n'.repeat(40)}-----END ENCRYPTED PRIVATE KEY-----`,
  `{"password": "${'Q7 '.repeat(30)}", "n": 1}`,
  '{"secret": 424242}',
  'Cookie: id=Q7; theme=Q7\n',
];
const HARMLESS = [
  'Enter your password:\n',
  '{"next_page_token": "abc123"}',
  'the task-0123456789abcdefgh is done',
  'Unexpected token: x1',
  '{"max_token": 4096}',
  'a plain sentence that runs on for well over forty characters, 😀 and all',
  '长'.repeat(700),
];

async function* from<Chunk>(chunks: readonly Chunk[]): AsyncGenerator<Chunk> {
  yield* chunks;
}

async function recorded<Chunk>(chunks: readonly Chunk[], options?: TracerOptions) {
  const { tracer, sink } = inMemory(options);
  expect(await drain(new Recorder(tracer).stream(CALL, () => from(chunks)))).toEqual(chunks);
  const [call] = (await loadRecording(sink.lines)).calls;
  return { chunks: call?.chunks as Chunk[], redacted: call?.redacted };
}

function cut(text: string, sizes: readonly number[] = [3]): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const size = sizes[pieces.length % sizes.length] ?? 1;
    pieces.push(text.slice(start, start + size));
    start += size;
  }
  return pieces;
}

const cutText = (phrases: string[]): fc.Arbitrary<string[]> =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...phrases), { minLength: 1, maxLength: 8 }),
      fc.array(fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 90 }))),
    )
    .map(([chosen, sizes]) => cut(chosen.join(' '), sizes));
const event = (json: object) => ({ kind: 'event', body: `data: ${JSON.stringify(json)}\n\n` });
const RUNS = { seed: 7, numRuns: 60 };

test('however a text is cut, its chunks add up to the redacted text', async () => {
  const property = fc.asyncProperty(cutText([...SECRETS, ...HARMLESS]), async (pieces) => {
    const text = (await recorded(pieces)).chunks.join('');
    expect(text).toBe(createRedactor().text(pieces.join('')));
    expect(text).not.toMatch(/Q7|4242/);
  });
  await fc.assert(property, RUNS);
});

test('however a text with no secret is cut, its events keep their bytes', async () => {
  const property = fc.asyncProperty(cutText(HARMLESS), async (pieces) => {
    const chunks = pieces.map((text) => ({
      body: `event: x\r\ndata: { "text": ${JSON.stringify(text)}, "n": 1.0 }\r\n\r\n`,
    }));
    expect(await recorded(chunks)).toEqual({ chunks, redacted: [] });
  });
  await fc.assert(property, RUNS);
});

test.each<[string, (text: string, index: number) => object]>([
  ['ids', (delta, index) => ({ type: 'tool-input-delta', id: `call-${index}`, delta })],
  ['indexes', (args, index) => ({ message: { tool_call_chunks: [{ index, args }] } })],
  [
    'indexes in events',
    (text, index) =>
      event({ choices: [{ delta: { tool_calls: [{ index, function: { arguments: text } }] } }] }),
  ],
])('tool calls that take turns are told apart by their %s', async (_, chunkOf) => {
  const turns = cut(KEY).flatMap((piece) => [chunkOf(piece, 0), chunkOf(' x ', 1)]);
  const masked = cut(KEY).flatMap((_, at) => [
    chunkOf(at ? '' : '[REDACTED]', 0),
    chunkOf(' x ', 1),
  ]);
  expect((await recorded(turns)).chunks).toEqual(masked);
});

test('a secret may begin in the event that opens a block', async () => {
  const blockOf = (first: string, rest: string) => [
    { event: 'content-block-start', index: 1, content: { type: 'thinking', thinking: first } },
    { event: 'content-block-delta', index: 1, delta: { type: 'reasoning-delta', reasoning: rest } },
  ];
  expect(await recorded(blockOf(KEY.slice(0, 12), `${KEY.slice(12)}!`))).toEqual({
    chunks: blockOf('[REDACTED]', '!'),
    redacted: ['chunk 1 $.content.thinking', 'chunk 2 $.delta.reasoning'],
  });
});

test('a text that is repeated as it grows does not show the start of a secret', async () => {
  const growing = (...texts: string[]) =>
    texts.map((args) => ({ delta: { type: 'block-delta', fields: { args } } }));
  const { chunks } = await recorded(growing('["', `["${KEY.slice(0, 14)}`, `["${KEY}"]`, 'anew'));
  expect(chunks).toEqual(growing('["', '["[REDACTED]', '["[REDACTED]"]', 'anew'));
});

test('your own rules apply, and redact: false keeps everything', async () => {
  const card = cut('Pay with 4111 1111 1111 1111 today');
  const own = await recorded(card, { redact: [/(?:\d{4} ){3}\d{4}/] });
  expect(own.chunks.join('')).toBe('Pay with [REDACTED] today');
  const byKey = await recorded([{ text: 'Hi' }], { redact: ['text'] });
  expect(byKey.chunks).toEqual([{ text: '[REDACTED]' }]);
  expect((await recorded(cut(KEY), { redact: false })).chunks).toEqual(cut(KEY));
});

test('a waiting chunk is stored as it came, also when the reader changes it and leaves', async () => {
  const { tracer, sink } = inMemory();
  for await (const chunk of new Recorder(tracer).stream(CALL, () => from([{ text: 'Hi' }]))) {
    chunk.text = 'changed';
    break;
  }
  const { calls } = await loadRecording(sink.lines);
  expect(calls).toMatchObject([{ outcome: 'left', chunks: [{ text: 'Hi' }] }]);
});

test('a crash loses only the last words of each text, and leaves no start of a secret', async () => {
  const words = (key: string) => Array.from({ length: 50 }, () => ({ [key]: 'ten chars ' }));
  const chunks = [...words('reasoning'), ...words('text'), { text: KEY.slice(0, 14) }];
  const { tracer, sink } = inMemory();
  const stream = new Recorder(tracer).stream(CALL, () => from(chunks));
  for (const _ of chunks) await stream.next();
  expect(sink.lines.filter(({ type }) => type === 'call_chunk')).toHaveLength(46 + 47);
  expect(JSON.stringify(sink.lines)).not.toContain('sk-');

  const recording = await loadRecording(sink.lines);
  expect(recording.calls[0]?.chunks).toEqual(chunks.slice(0, 46));
  await expect(drain(new Replayer(recording).stream(CALL))).rejects.toThrow(ReplayStalledError);
});

test('nothing waits after an error event, at which the reader may crash', async () => {
  const chunks = [event({ text: 'Hi' }), event({ error: 'Overloaded' })];
  const { tracer, sink } = inMemory();
  const stream = new Recorder(tracer).stream(CALL, () => from(chunks));
  for (const _ of chunks) await stream.next();
  expect((await loadRecording(sink.lines)).calls).toMatchObject([
    { outcome: 'unfinished', chunks },
  ]);
});

test('harmless text long before a secret changes nothing, at any distance', async () => {
  for (let distance = 60; distance < 130; distance++) {
    const lead = `${'. '.repeat(100)}Unexpected token: x1 ${'.'.repeat(distance)} `;
    const { chunks } = await recorded([lead, ...cut(`${KEY} ${'. '.repeat(30)}`, [50])]);
    expect(chunks.join('')).toBe(`${lead}[REDACTED] ${'. '.repeat(30)}`);
  }
});

test('a secret that never closes is hidden to the end', async () => {
  const { chunks } = await recorded(cut(`password="${'Q7 '.repeat(2000)}`));
  expect(chunks.join('')).toBe('password="[REDACTED]');
});

test('a whole JSON body still parses when a text in it ends like a key', async () => {
  const bodies = ['{"text": "Your password:", "n": 1}', `{"a":"${KEY} token=","n":1}`];
  const { tape } = await record((recorder) => recorder.call(tool(1), () => bodies));
  expect(await tape.call(tool(1))).toEqual([bodies[0], '{"a":"[REDACTED] token=","n":1}']);
});
