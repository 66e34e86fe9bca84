import { invalidArgument } from '@agentrig/internal/arguments';
import type { ModelCodec } from '@agentrig/internal/model-layer';
import { tryParse } from '../../../fields.js';
import type { HttpRequest } from '../read-request.js';
import {
  type RecordedHead,
  type ResponseHead,
  rebuildResponse,
  recordHead,
  reviveHead,
} from '../response-head.js';
import { restoreBody, type StoredBody, storeBody } from '../stored-body.js';

/** A response that was read to its end, one left for the client to read, or the replay of that. */
export type Reply =
  | ReadReply
  | { readonly state: 'unread'; readonly head: Response }
  | { readonly state: 'unrecorded'; readonly head: ResponseHead };

export interface ReadReply {
  readonly state: 'read';
  readonly head: ResponseHead;
  readonly bytes: Uint8Array;
  readonly text: string;
  /** `undefined` if the body is not JSON. */
  readonly json: unknown;
}

interface RecordedReply extends RecordedHead {
  readonly body?: StoredBody;
}

export function readReply(head: ResponseHead, bytes: Uint8Array): ReadReply {
  const text = new TextDecoder().decode(bytes);
  return { state: 'read', head, bytes, text, json: tryParse(text) };
}

export const replyCodec: ModelCodec<Reply> = {
  encode: (reply): RecordedReply => ({
    ...recordHead(reply.head),
    ...(reply.state === 'read' && { body: storeBody(reply.bytes) }),
  }),
  decode(recorded) {
    const { body, ...rest } = recorded as RecordedReply;
    const head = reviveHead(rest);
    return body === undefined ? { state: 'unrecorded', head } : readReply(head, restoreBody(body));
  },
};

export function toResponse(reply: Reply, { method, url }: HttpRequest): Response {
  if (reply.state === 'unread') return reply.head;
  if (method === 'HEAD') return rebuildResponse(reply.head, undefined, url);
  if (reply.state === 'read') return rebuildResponse(reply.head, reply.bytes, url);
  const error = invalidArgument(
    `The body of ${method} ${url.pathname} cannot be replayed, since downloads and credentials are not recorded. Fetch it in a tool, whose result is.`,
  );
  const body = new ReadableStream({ start: (controller) => controller.error(error) });
  return rebuildResponse(reply.head, body, url);
}
