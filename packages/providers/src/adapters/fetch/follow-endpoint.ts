// Reads the replies of an endpoint that has no wire format, for the layers.

import type { ModelOutcome } from '@agentrig/internal/model-layer';
import type { Exchange, ReplyReader } from '../../endpoints/endpoint.js';
import { asFields, type Fields, present } from '../../fields.js';
import { replyIdOf } from '../../read/reply-id.js';
import { type Framing, serverSentEvents } from '../../stream/framing.js';
import { NO_OUTCOME, outcomeOf } from './read-reply.js';
import type { StreamDialect } from './stream-parts.js';

export function outcomeAt(reader: ReplyReader, reply: unknown, exchange: Exchange): ModelOutcome {
  if ('repliesIn' in reader) return outcomeOf(reader.repliesIn, asFields(reply));
  return {
    ...NO_OUTCOME,
    replyId: replyIdOf(asFields(reply)),
    ...reader.readReply(asFields(reply), exchange),
  };
}

interface StreamedRequest {
  readonly body: Fields;
  readonly headers: Headers;
  /** Whether the events before the first content may be held back, for another attempt to replace. */
  readonly mayStartOver: boolean;
}

/** Gives nothing for an endpoint that always answers in one piece. */
export function eventDialect(
  reader: ReplyReader,
  { body, headers, mayStartOver }: StreamedRequest,
): StreamDialect | undefined {
  const { stream } = reader;
  if (!stream) return undefined;
  return {
    framing: stream.framingFor?.(headers) ?? serverSentEvents,
    follow() {
      const readEvent = stream.reader();
      const calledTools: string[] = [];
      let reply: Fields = {};
      let output = '';
      return {
        push(event) {
          const { text = '', hasContent, calledTool, isFinal, error, ...shown } = readEvent(event);
          output += text;
          if (calledTool) calledTools.push(calledTool);
          if (shown.reply) reply = { ...reply, ...present(shown.reply) };
          return {
            hasContent: !mayStartOver || Boolean(hasContent || text || calledTool),
            isFinal,
            error,
          };
        },
        outcome(isComplete) {
          const outcome = outcomeAt(reader, reply, { body });
          return {
            ...outcome,
            // The counts of a stream that broke off are running totals, and would undercharge.
            usage: isComplete ? outcome.usage : undefined,
            output,
            calledTools: calledTools.length > 0 ? calledTools : outcome.calledTools,
          };
        },
      };
    },
  };
}

/** Each piece of a file is an event, and so is its end. If the connection breaks, `fetch` throws. */
const pieces: Framing = {
  contentType: 'application/octet-stream',
  endFinder: () => (piece) => piece.length,
  decoder: (onEvent) => ({
    push: (piece) => piece.length > 0 && onEvent({}),
    end: () => onEvent({ isEnd: true }),
  }),
  encode: (data) => new TextEncoder().encode(data),
};

/** A file as a stream, so that it can be recorded while the client plays it. */
export const FILE_DIALECT: StreamDialect = {
  framing: pieces,
  follow: () => ({
    push: ({ isEnd }) => (isEnd ? { isFinal: true } : { hasContent: true }),
    outcome: () => NO_OUTCOME,
  }),
};
