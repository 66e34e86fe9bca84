import { createRig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { memorySink } from '@agentrig/trace';
import {
  type ConversationStep,
  conversationOf,
  recordedConversation,
} from '@agentrig/trace/internal';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, tool } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { PROMPT, type Stack } from '../faults/stack.js';

const ARGUMENTS = { orderId: 'A1', amount: 2500 };
const CALLING = { text: 'One moment.', toolCalls: [{ name: 'refund', arguments: ARGUMENTS }] };
const CALLING_PARTS = ['text One moment.', 'tool_call refund {"orderId":"A1","amount":2500}'];

function brief({ messages, reply }: ConversationStep) {
  const said = (parts: typeof reply, named = true): string[] =>
    parts.map(({ type, name, text }) =>
      [type, named && name, text.replace(/\n */g, '').replaceAll('": ', '":')]
        .filter(Boolean)
        .join(' '),
    );
  return {
    messages: messages.flatMap(({ role, parts }) =>
      said(parts, role !== 'tool').map((part) => `${role} ${part}`),
    ),
    reply: said(reply),
  };
}

describe.each([
  ['ai-sdk', 'openai'],
  ['create-agent', 'openai'],
  ['state-graph', 'anthropic'],
  ['raw-sdk', 'openai'],
  ...(hasNode22 ? ([['openai-agents', 'responses']] as const) : []),
] as const)('%s on %s', (name, client) => {
  test.each(['text', 'stream'] as const)('shows each message once, as %s', async (mode) => {
    const server = await serve(scriptedModel([CALLING, 'Refunded.']));
    onTestFinished(server.close);
    const trace = memorySink();
    const rig = createRig({ trace, record: true });
    const model = { client, id: client === 'anthropic' ? 'claude-haiku-4-5' : 'gpt-4o-mini' };
    const refund = async () => ({ receipt: 'R-77' });
    const { stack }: { stack: Stack } = await import(`../faults/stacks/${name}.ts`);
    await rig.run(stack({ baseURL: `${server.url}/v1`, rig, mode, model, refund }));

    const steps = recordedConversation(trace.lines);

    expect(steps.map(brief)).toEqual([
      { messages: [`user text ${PROMPT}`], reply: CALLING_PARTS },
      { messages: [], reply: [] },
      { messages: ['tool tool_result {"receipt":"R-77"}'], reply: ['text Refunded.'] },
    ]);
    expect(JSON.parse(steps[1]?.input ?? '')).toEqual(ARGUMENTS);
    expect(JSON.parse(steps[1]?.result ?? '')).toEqual({ receipt: 'R-77' });
    expect(steps.map(({ tracedAs }) => tracedAs?.name)).toEqual([
      'llm_call',
      'tool_call',
      'llm_call',
    ]);
  });
});

describe.each([false, true])('a raw request, streamed: %s', (stream) => {
  const messages = [{ role: 'user', content: 'Go' }];
  const gemini = stream ? 'streamGenerateContent?alt=sse' : 'generateContent';
  test.each([
    ['v1/responses', { instructions: 'Be brief.', input: 'Go', stream }],
    ['v1/messages', { system: [{ type: 'text', text: 'Be brief.' }], messages, stream }],
    ['api/chat', { messages: [{ role: 'system', content: 'Be brief.' }, ...messages], stream }],
    [
      `v1beta/models/gemini-2.5-flash:${gemini}`,
      {
        systemInstruction: { parts: [{ text: 'Be brief.' }] },
        contents: [{ parts: [{ text: 'Go' }] }],
      },
    ],
    [
      `model/amazon.nova-lite-v1:0/converse${stream ? '-stream' : ''}`,
      { system: [{ text: 'Be brief.' }], messages: [{ role: 'user', content: [{ text: 'Go' }] }] },
    ],
  ])('%s', async (path, body) => {
    const trace = memorySink();
    const rig = createRig({ trace, record: true, fetch: scriptedModel([CALLING]), onEvent() {} });
    const init = { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) };
    await rig.run(async () => (await rig.fetch(`http://127.0.0.1:1/${path}`, init)).arrayBuffer());
    expect(recordedConversation(trace.lines).map(brief)).toEqual([
      { messages: ['system text Be brief.', 'user text Go'], reply: CALLING_PARTS },
    ]);
  });
});

test("gives a repair to the reply that needed it, and not to another of the tool's calls", async () => {
  const toolCalls = ['{"orderId":"A1"}', '{"orderId":"A2",}'].map((text) => ({
    name: 'refund',
    arguments: text,
  }));
  const trace = memorySink();
  const rig = createRig({ trace, record: true });
  const fetch = scriptedModel([{ toolCalls }]);
  const openai = createOpenAI({ baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test', fetch });
  const refund = tool({ inputSchema: z.object({ orderId: z.string() }), execute: () => 'done' });
  const model = rigModel(rig, openai('gpt-4o-mini'));
  await rig.run(() => generateText({ model, tools: rigTools(rig, { refund }), prompt: 'Go' }));

  const steps = recordedConversation(trace.lines);

  expect(steps[0]?.reply[1]?.text).toBe('{"orderId":"A2",}');
  expect(steps.map(({ repairs }) => repairs)).toEqual([
    ['arguments of refund: trailing_comma (a comma after the last item was dropped)'],
    [],
    [],
  ]);
});

const FILE = 'QUJD'.repeat(10);
const modelCall = (input: unknown, value?: unknown) => ({
  kind: 'model',
  name: 'm',
  input,
  value,
  isStream: Array.isArray(value),
});

test.each([
  [
    { type: 'file', filename: 'a.pdf', mediaType: 'application/pdf', data: Buffer.from(FILE) },
    'a.pdf, application/pdf',
  ],
  [{ type: 'image_url', image_url: { url: `data:image/png;base64,${FILE}` } }, 'image/png'],
  [
    { type: 'input_image', image_url: 'https://shop.example/a.png?sig=1' },
    'https://shop.example/a.png, input_image',
  ],
  [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: FILE } }, 'image/png'],
  [{ inlineData: { mimeType: 'audio/wav', data: FILE } }, 'audio/wav'],
  [{ document: { name: 'terms', format: 'pdf', source: { bytes: FILE } } }, 'terms, pdf'],
])('names an attachment, and leaves its bytes out: %#', (part, text) => {
  const [step] = conversationOf([modelCall({ messages: [{ role: 'user', content: [part] }] })]);
  expect(step?.messages).toEqual([{ role: 'user', parts: [{ type: 'attachment', text }] }]);
});

test("leaves files out of a tool's data, and keeps every digit of its arguments", () => {
  const data = {
    scan: Buffer.from(FILE),
    shot: { mimeType: 'image/png', data: FILE },
    raw: 'aB'.repeat(600),
  };
  const input = '{"id": 12345678901234567891}';
  const [step] = conversationOf([
    { kind: 'tool', name: 't', input, value: { success: true, data } },
  ]);
  expect(step?.input).toBe(input);
  expect(JSON.parse(step?.result ?? '')).toEqual({
    scan: '[attachment: 40 bytes]',
    shot: '[attachment: image/png]',
    raw: '[1200 characters of base64]',
  });
});

test('shows what had come of a stream that was cut', () => {
  const cut = [
    [
      { type: 'reasoning-delta', id: '0', delta: 'Hm.' },
      { type: 'tool-input-start', id: 'a', toolName: 'refund' },
      { type: 'tool-input-delta', id: 'a', delta: '{"or' },
    ],
    [{ event: 'content-block-delta', index: 0, delta: { type: 'text-delta', text: 'Ref' } }],
    [{ type: 'output_text_delta', delta: 'Ref' }],
  ];
  const steps = conversationOf(cut.map((chunks) => modelCall('Go', chunks)));
  expect(steps.map((step) => brief(step).reply)).toEqual([
    ['reasoning Hm.', 'tool_call refund {"or'],
    ['text Ref'],
    ['text Ref'],
  ]);
});

test('finds what is new in a trimmed history, in a repeated message and in a growing text', () => {
  const chat = (...texts: string[]) =>
    modelCall({
      messages: texts.map((content) => ({
        role: /^\d/.test(content) ? 'assistant' : 'user',
        content,
      })),
    });
  const long = 'word '.repeat(400);
  const steps = conversationOf([
    chat('Go on.'),
    chat('Go on.'),
    chat('Go on.', '1', 'Go on.'),
    chat('Go on.', '2', 'Go on.'),
    chat(long),
    chat(`${long}more`),
  ]);
  expect(steps.map((step) => brief(step).messages)).toEqual([
    ['user text Go on.'],
    [],
    ['assistant text 1', 'user text Go on.'],
    ['assistant text 2', 'user text Go on.'],
    [`user text ${long}`],
    [`user text [1940 characters as before]${'word '.repeat(12)}more`],
  ]);
});

test("shows a run's input and its steps, and no other note of the rig's", async () => {
  const trace = memorySink();
  const rig = createRig({ trace, record: true });
  await rig.run({ input: 'A1' }, (run) => run.step('today', () => 'Monday'));
  expect(recordedConversation(trace.lines)).toMatchObject([
    { name: 'input', input: 'A1' },
    { input: undefined, result: 'Monday', tracedAs: { step: 'today' } },
  ]);
});
