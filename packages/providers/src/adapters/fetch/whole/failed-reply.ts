import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { IncompleteResponseError } from '../../../errors/incomplete-response-error.js';
import { ProviderReportedError } from '../../../errors/provider-reported-error.js';
import { reportedErrorIn } from '../../../errors/reported-error-in.js';
import { asFields } from '../../../fields.js';
import { detectProvider } from '../../../read/detect-provider.js';
import { recordHead } from '../response-head.js';
import { type ReadReply, type Reply, readReply, replyCodec } from './reply.js';
import { saysJson } from './says-json.js';

/** The exact replies, kept off their errors because those are recorded and logged. */
const liveReplies = /* @__PURE__ */ new WeakMap<object, Reply>();

export async function readWhole(response: Response): Promise<ReadReply> {
  return readReply(response, new Uint8Array(await response.arrayBuffer()));
}

/** Layers hear of a failure as an error. It holds the reply, which the client gets if it is final. */
export function statusError(reply: ReadReply): Error {
  const { status, statusText } = reply.head;
  const headers = new Headers(recordHead(reply.head).headers);
  const { error } = asFields(reply.json);
  const said = isRecord(error) ? error : (reply.json ?? (reply.text || statusText));
  // Bedrock names its exception in a header.
  const name = headers.get('x-amzn-errortype')?.split(':')[0];
  const cause = name ? { name, ...asFields(said) } : said;
  return holding(reply, new ProviderReportedError(cause, { status, headers }));
}

/** The failure that a model's reply hides behind a 200: half its JSON, or a gateway's error body. */
export function hiddenError(reply: ReadReply): Error | undefined {
  const { json, head } = reply;
  if (json === undefined && saysJson(head.headers)) {
    const error = new IncompleteResponseError('ended inside its JSON');
    // The status says that the provider did the work, and will bill it.
    return holding(reply, Object.assign(error, { status: head.status }));
  }
  const reported = reportedErrorIn(asFields(json));
  if (!reported || detectProvider(json)) return undefined;
  return holding(reply, new ProviderReportedError(reported));
}

export function failedReplyOf(error: unknown): Reply | undefined {
  const recorded = readProperty(error, 'httpReply');
  if (!recorded) return undefined;
  return liveReplies.get(Object(error)) ?? replyCodec.decode(recorded);
}

function holding(reply: ReadReply, error: Error): Error {
  liveReplies.set(error, reply);
  return Object.defineProperty(error, 'httpReply', { value: replyCodec.encode(reply) });
}
