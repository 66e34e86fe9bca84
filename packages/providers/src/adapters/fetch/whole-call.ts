import { invalidArgument } from '@agentrig/internal/arguments';
import type {
  ModelCodec,
  ModelLayer,
  ModelOutcome,
  ModelRequest,
} from '@agentrig/internal/model-layer';
import { markRulesVersion, rulesVersionOf } from '@agentrig/internal/rules-version';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { IncompleteResponseError, ProviderReportedError } from '../../errors.js';
import { asFields, tryParse } from '../../fields.js';
import type { FormatName } from '../../formats/formats.js';
import { detectProvider, reportedErrorIn } from '../../read/any-format.js';
import { contentOfResponse, describeRepeats, sendChat } from './chat-content.js';
import { joinChunks, NO_OUTCOME } from './read-reply.js';
import type { HttpRequest } from './request.js';
import {
  abortable,
  type RecordedHead,
  type ResponseHead,
  rebuildResponse,
  recordHead,
  restoreBody,
  reviveHead,
  type StoredBody,
  storeBody,
} from './response.js';

/** A request that is answered in one piece, and how to read its answer. */
export interface WholeCall {
  readonly request: ModelRequest;
  /** Absent where nothing is billed. `json` is `undefined` if the body is unread or is not JSON. */
  readonly outcomeOf?: ((json: unknown, headers: Headers) => ModelOutcome) | undefined;
  /** The format of a call that asks a model for its next turn. */
  readonly chat?: FormatName | undefined;
  /** The reply is handed over as it comes: not checked for errors, and read only if it is JSON. */
  readonly isPassedOn?: boolean | undefined;
  /** The request and its answer are credentials. */
  readonly isSecret?: boolean | undefined;
}

/** Makes a call that is answered in one piece. Reading the body is part of each attempt. */
export async function fetchWhole(
  layer: ModelLayer,
  request: HttpRequest,
  call: WholeCall,
): Promise<Response> {
  const { chat } = call;
  let attemptSignal: AbortSignal | undefined;
  const reply = await layer.call<Reply>(
    {
      ...call.request,
      outcomeOf: (reply) => call.outcomeOf?.(jsonIn(reply), reply.head.headers) ?? NO_OUTCOME,
      ...(chat && {
        ...describeRepeats(chat, request),
        contentOf: (reply) => contentOfResponse(chat, joinChunks(chat, jsonIn(reply))),
      }),
      codec: replyCodec,
    },
    async (signal, _costOf, { correction, bodyLimit } = {}) => {
      attemptSignal = signal;
      const response = await sendChat(chat, request, signal, correction);
      // The `fetch` inside this one may be replaying an older recording.
      const version = rulesVersionOf(response);
      try {
        const limited = chat && bodyLimit ? bodyLimit.apply(response) : response;
        return markRulesVersion(await receive(limited, call, version), version);
      } catch (error) {
        throw markRulesVersion(error, version);
      }
    },
  );
  const response = markRulesVersion(toResponse(reply, request), rulesVersionOf(reply));
  // An attempt's own signal stops following the caller's when the attempt ends, ahead of a download.
  const isOutOfReach = reply.state === 'unread' && attemptSignal !== request.signal;
  return isOutOfReach && request.signal ? abortable(response, request.signal) : response;
}

async function receive(response: Response, call: WholeCall, rulesVersion: number): Promise<Reply> {
  if (response.status >= 400) throw statusError(await readWhole(response));
  if (call.isPassedOn || !call.outcomeOf) {
    // A download may be huge, and audio or progress is wanted as it comes.
    const isSmall = saysJson(response.headers) || response.headers.get('content-length') === '0';
    const isRead = isSmall && !call.isSecret;
    return isRead ? readWhole(response) : { state: 'unread', head: response };
  }
  const reply = await readWhole(response);
  const error = hiddenError(reply) ?? (rulesVersion > 1 ? pageError(reply, call) : undefined);
  if (error) throw error;
  return reply;
}

/** A response that was read to its end, one left for the client to read, or the replay of that. */
type Reply =
  | ReadReply
  | { readonly state: 'unread'; readonly head: Response }
  | { readonly state: 'unrecorded'; readonly head: ResponseHead };

interface ReadReply {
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

function jsonIn(reply: Reply): unknown {
  return reply.state === 'read' ? reply.json : undefined;
}

function readReply(head: ResponseHead, bytes: Uint8Array): ReadReply {
  const text = new TextDecoder().decode(bytes);
  return { state: 'read', head, bytes, text, json: tryParse(text) };
}

const replyCodec: ModelCodec<Reply> = {
  encode: (reply): RecordedReply => ({
    ...recordHead(reply.head),
    ...(reply.state === 'read' && { body: storeBody(reply.bytes) }),
  }),
  decode(recorded) {
    const { body, ...rest } = recorded as RecordedReply;
    const head = reviveHead(rest);
    return body === undefined ? { state: 'unrecorded', head } : readReply(head, restoreBody(body));
  },
  isWhole: ({ state }) => state === 'read',
};

export function toResponse(reply: Reply, { method, url }: HttpRequest): Response {
  if (reply.state === 'unread') return reply.head;
  if (method === 'HEAD') return rebuildResponse(reply.head, undefined, url);
  if (reply.state === 'read') return rebuildResponse(reply.head, reply.bytes, url);
  const error = invalidArgument(
    `The body of ${method} ${url.pathname} cannot be replayed, since downloads and credentials are not recorded. Fetch it inside a tool, so that the result is recorded.`,
  );
  const body = new ReadableStream({ start: (controller) => controller.error(error) });
  return rebuildResponse(reply.head, body, url);
}

/** The exact replies, kept off their errors because those are recorded and logged. */
const liveReplies = /* @__PURE__ */ new WeakMap<object, Reply>();

export async function readWhole(response: Response): Promise<ReadReply> {
  return readReply(response, new Uint8Array(await response.arrayBuffer()));
}

/** Layers see a failure as an error. It holds the reply, which the client gets if it is final. */
export function statusError(reply: ReadReply): Error {
  const { status, statusText } = reply.head;
  const headers = new Headers(recordHead(reply.head).headers);
  const { error } = asFields(reply.json);
  const reported = isRecord(error) ? error : (reply.json ?? (reply.text || statusText));
  // Bedrock names its exception in a header.
  const name = headers.get('x-amzn-errortype')?.split(':')[0];
  const cause = name ? { name, ...asFields(reported) } : reported;
  return withReply(reply, new ProviderReportedError(cause, { status, headers }));
}

/** The failure that a model's reply hides behind a 200: half its JSON, or a gateway's error body. */
function hiddenError(reply: ReadReply): Error | undefined {
  const { json, head } = reply;
  if (json === undefined && saysJson(head.headers)) {
    const error = new IncompleteResponseError('ended inside its JSON');
    // The status says that the provider did the work, and will bill it.
    return withReply(reply, Object.assign(error, { status: head.status }));
  }
  const reported = reportedErrorIn(asFields(json));
  if (!reported || detectProvider(json)) return undefined;
  return withReply(reply, new ProviderReportedError(reported));
}

const HTML = /^\s*<(!doctype html|html|head|body)\b/i;

/** A gateway's or a portal's page in place of the answer, or in a chat call any text that is not JSON. */
function pageError(reply: ReadReply, { chat }: WholeCall): Error | undefined {
  const { json, text, head } = reply;
  const isPage = json === undefined && head.status < 300 && (chat !== undefined || HTML.test(text));
  return isPage
    ? withReply(reply, new ProviderReportedError(text.trim() || 'an empty body'))
    : undefined;
}

export function failedReplyOf(error: unknown): Reply | undefined {
  const recorded = readProperty(error, 'httpReply');
  if (!recorded) return undefined;
  return (isRecord(error) && liveReplies.get(error)) || replyCodec.decode(recorded);
}

function withReply(reply: ReadReply, error: Error): Error {
  liveReplies.set(error, reply);
  return Object.defineProperty(error, 'httpReply', { value: replyCodec.encode(reply) });
}

function saysJson(headers: Headers): boolean {
  return /[/+]json\s*(;|$)/i.test(headers.get('content-type') ?? '');
}
