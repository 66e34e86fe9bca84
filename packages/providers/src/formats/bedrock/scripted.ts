import { readProperty } from '@agentrig/internal/unknown-values';
import {
  chunksOf,
  type Dialect,
  type Frame,
  recordsIn,
  resultText,
  type Turn,
} from '../../testing/dialect.js';

const STOP_REASONS = {
  stop: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  refusal: 'content_filtered',
};

const EXCEPTIONS: Record<number, string> = {
  403: 'AccessDeniedException',
  404: 'ResourceNotFoundException',
  408: 'ModelTimeoutException',
  429: 'ThrottlingException',
  503: 'ServiceUnavailableException',
};

/** A content block as a whole response holds it, and as a stream builds it. */
interface Block {
  readonly whole: object;
  /** Only tool calls are announced. */
  readonly start?: object;
  readonly deltas: readonly object[];
}

export const bedrockDialect: Dialect = {
  whole: (turn) => ({
    output: { message: { role: 'assistant', content: blocks(turn).map(({ whole }) => whole) } },
    stopReason: STOP_REASONS[turn.finish],
    ...metadata(turn),
  }),

  stream: (turn) => [
    { name: 'messageStart', data: { role: 'assistant' } },
    ...blocks(turn).flatMap(blockFrames),
    { name: 'messageStop', data: { stopReason: STOP_REASONS[turn.finish] } },
    { name: 'metadata', data: metadata(turn) },
  ],

  failure({ status, message, code }) {
    const general = status >= 500 ? 'InternalServerException' : 'ValidationException';
    const type = code ?? EXCEPTIONS[status] ?? general;
    return { body: { message }, headers: { 'x-amzn-errortype': type } };
  },
  overloaded: { name: 'serviceUnavailableException', data: { message: 'Overloaded' } },
  toolResults: ({ messages }) =>
    recordsIn(messages)
      .flatMap(({ content }) => recordsIn(content))
      .filter((block) => block.toolResult)
      .map((block) => resultText(readProperty(block.toolResult, 'content'))),
};

function blocks({ id, text, reasoning, calls }: Turn): Block[] {
  const signature = `signature_${id}`;
  const thinking: Block = {
    whole: { reasoningContent: { reasoningText: { text: reasoning, signature } } },
    deltas: [
      ...chunksOf(reasoning).map((piece) => ({ reasoningContent: { text: piece } })),
      { reasoningContent: { signature } },
    ],
  };
  const answer: Block = { whole: { text }, deltas: chunksOf(text).map((text) => ({ text })) };
  const uses = calls.map(({ id: toolUseId, name, text, object }) => ({
    whole: { toolUse: { toolUseId, name, input: object } },
    start: { toolUse: { toolUseId, name } },
    deltas: chunksOf(text).map((input) => ({ toolUse: { input } })),
  }));
  return [...(reasoning ? [thinking] : []), ...(text ? [answer] : []), ...uses];
}

function blockFrames({ start, deltas }: Block, contentBlockIndex: number): Frame[] {
  const frame = (name: string, fields: object, isContent = true): Frame => ({
    name,
    data: { contentBlockIndex, ...fields },
    isContent,
  });
  return [
    ...(start ? [frame('contentBlockStart', { start })] : []),
    ...deltas.map((delta) => frame('contentBlockDelta', { delta })),
    frame('contentBlockStop', {}, false),
  ];
}

function metadata({ usage }: Turn): object {
  return {
    metrics: { latencyMs: 1 },
    usage: usage && {
      inputTokens: usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens,
      outputTokens: usage.outputTokens,
      totalTokens: usage.inputTokens + usage.outputTokens,
      cacheReadInputTokens: usage.cacheReadTokens,
      cacheWriteInputTokens: usage.cacheWriteTokens,
      ...(usage.cacheWrite1hTokens > 0 && {
        cacheDetails: [{ ttl: '1h', inputTokens: usage.cacheWrite1hTokens }],
      }),
    },
  };
}
