import assert from 'node:assert/strict';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { Provider } from '@agentrig/providers';

/** Paths through a response and a message. Written apart from the package, which they check. */
interface Shape {
  turn: string;
  /** What the turn is compared by, in a message. */
  echoed: string;
  role: string | undefined;
  /** What ties a result to its call. */
  callKeys: [inCall: string, inResult: string][];
  payload: string;
  isOneMessage?: true;
}

/** Calls and results that are not the client's functions, though they have ids. */
const SERVER_CALL =
  /^(\w+_tool_use|(?!function_)\w+_call(_output)?|tool_search_output|program\w*)$/;

const CHAT: Shape = {
  turn: 'choices.message',
  echoed: '',
  role: 'tool',
  callKeys: [['tool_calls.id', 'tool_call_id']],
  payload: 'content',
};

const SHAPES: Record<Provider, Shape> = {
  openai: CHAT,
  azure: CHAT,
  'openai-responses': {
    turn: 'output',
    echoed: '',
    role: undefined,
    callKeys: [['call_id', 'call_id']],
    payload: 'output',
  },
  anthropic: {
    turn: 'content',
    echoed: 'content',
    role: 'user',
    callKeys: [['content.id', 'content.tool_use_id']],
    payload: 'content.content',
    isOneMessage: true,
  },
  gemini: {
    turn: 'candidates.content.parts',
    echoed: 'parts',
    role: 'user',
    callKeys: [
      ['parts.functionCall.name', 'parts.functionResponse.name'],
      ['parts.functionCall.id', 'parts.functionResponse.id'],
    ],
    payload: 'parts.functionResponse.response.output',
    isOneMessage: true,
  },
  bedrock: {
    turn: 'output.message.content',
    echoed: 'content',
    role: 'user',
    callKeys: [['content.toolUse.toolUseId', 'content.toolResult.toolUseId']],
    payload: 'content.toolResult.content.text',
    isOneMessage: true,
  },
  ollama: {
    turn: 'message',
    echoed: '',
    role: 'tool',
    callKeys: [
      ['tool_calls.function.name', 'tool_name'],
      ['tool_calls.id', 'tool_call_id'],
    ],
    payload: 'content',
  },
};

/** Asserts that `messages` is the response's own turn, and then `outputs` as the answers to its calls. */
export function assertNextTurn(
  provider: Provider,
  response: unknown,
  messages: readonly unknown[],
  { outputs, hasText }: { outputs: readonly unknown[]; hasText: boolean },
): void {
  const shape = SHAPES[provider];
  const resultCount = shape.isOneMessage ? Math.min(outputs.length, 1) : outputs.length;
  const turn = messages.slice(0, messages.length - resultCount);
  const results = messages.slice(turn.length);

  for (const result of results) assert.equal(readProperty(result, 'role'), shape.role);
  const payloads = at(results, shape.payload).map((value) =>
    typeof value === 'string' ? JSON.parse(value) : value,
  );
  assert.deepEqual(payloads, outputs);
  for (const [inCall, inResult] of shape.callKeys) {
    assert.deepEqual(
      at(results, inResult),
      at(turn, inCall),
      `Results differ from calls in ${inResult}.`,
    );
    assert.ok(!at(results, inResult).includes(''), 'A result has an empty id.');
  }

  // A turn with neither text nor a call may be left out. Any other goes back as it came.
  if (outputs.length === 0 && !hasText && turn.length === 0) return;
  assert.equal(comparable(at(turn, shape.echoed)), comparable(at(response, shape.turn)));
}

/** Every value at a dotted path, through arrays. Calls that the provider ran itself are passed over. */
function at(root: unknown, path: string): unknown[] {
  let values = [root].flat();
  for (const key of path.split('.').filter(Boolean)) {
    values = values
      .filter((value) => !isServerCall(value))
      .flatMap((value) => readProperty(value, key) ?? []);
  }
  return values;
}

function isServerCall(value: unknown): boolean {
  return SERVER_CALL.test(String(readProperty(value, 'type')));
}

/** Without blank text, reasoning that nothing follows, and the ids of tool calls, which the echo may have to drop and to fill in. */
function comparable(items: unknown[]): string {
  const kept = items.filter(
    (item) =>
      !isRecord(item) ||
      typeof item.text !== 'string' ||
      item.text.trim() !== '' ||
      item.thoughtSignature,
  );
  while (/^(reasoning|thinking)$/.test(String(readProperty(kept.at(-1), 'type')))) kept.pop();
  return JSON.stringify(kept, (_, value) =>
    isRecord(value) && value.function ? { ...value, id: undefined } : value,
  );
}
