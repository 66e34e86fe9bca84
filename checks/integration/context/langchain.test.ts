import { estimateTokens, fitContext } from '@agentrig/cost';
import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type BaseMessageLike,
  ChatMessage,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages';
import { expect, it } from 'vitest';

const words = (count: number): string => ' word'.repeat(count);
const data = Buffer.alloc(300_000, 'not really a picture').toString('base64');

function round(id: string, Reply: typeof AIMessage | typeof AIMessageChunk): BaseMessage[] {
  return [
    new Reply({ content: '', tool_calls: [{ id, name: 'read', args: { page: id } }] }),
    new ToolMessage({ tool_call_id: id, content: words(200), artifact: data }),
  ];
}

const history = [
  new SystemMessage('Be brief.'),
  new HumanMessage('Hello'),
  new AIMessage('Hello!'),
  new HumanMessage('Read it all.'),
  ...round('a', AIMessage),
  ...round('b', AIMessage),
  ...round('c', AIMessageChunk),
];

it.each<[string, unknown[]]>([
  ['live', history],
  ['serialised', JSON.parse(JSON.stringify(history))],
  ['stored', mapChatMessagesToStoredMessages(history)],
])('fits %s messages', (_, messages) => {
  const { fitted } = fitContext(messages, { maxTokens: 690 });
  expect(fitted.map((message) => messages.indexOf(message))).toEqual([0, 3, 6, 7, 8, 9]);
  expect(estimateTokens(messages)).toBe(estimateTokens(history));
});

it('reads tuples, strings and role objects', () => {
  const messages: BaseMessageLike[] = [
    ['system', 'Be brief.'],
    new ChatMessage('Be kind.', 'system'),
    ['human', words(50)],
    { role: 'ai', content: 'Yes.' },
    'And now?',
  ];
  expect(fitContext(messages, { maxTokens: 40 }).dropped).toEqual(messages.slice(2, 4));
});

it('counts a call once when it is listed three times', () => {
  const args = { text: words(500) };
  const message = new AIMessage({
    content: [{ type: 'tool_use', id: 'a', name: 'write', input: args }],
    tool_calls: [{ id: 'a', name: 'write', args }],
    additional_kwargs: {
      tool_calls: [
        { id: 'a', type: 'function', function: { name: 'write', arguments: JSON.stringify(args) } },
      ],
    },
  });
  expect(estimateTokens(message)).toBeCloseTo(500, -2);
});

it.each([
  { type: 'image', mimeType: 'image/png', data },
  { type: 'image', source_type: 'base64', mime_type: 'image/png', data },
  { type: 'image_url', image_url: `data:image/png;base64,${data}` },
  { type: 'audio', mimeType: 'audio/wav', data },
  { type: 'file', mimeType: 'application/pdf', data },
  { type: 'media', mimeType: 'video/mp4', data },
])('counts the $type block as one attachment', (block) => {
  expect(estimateTokens([new HumanMessage({ content: [block] })])).toBe(1604);
});
