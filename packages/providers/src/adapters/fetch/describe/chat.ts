import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { asFields, asList, type Fields } from '../../../fields.js';
import { accumulatorFor } from '../../../formats/accumulator-for.js';
import { FORMAT_NAMED } from '../../../formats/formats.js';
import type { WireFormat } from '../../../wire-format.js';
import { type CallIdentity, identifyCall } from '../identify-call.js';
import type { HttpRequest } from '../read-request.js';
import { CHAT_INPUTS } from './chat-inputs.js';
import type { HttpCall } from './http-call.js';
import { outcomeOf } from './outcome-of.js';
import { vendorOf } from './vendor-of.js';

const VERTEX_CLAUDE = /\/models\/([^/]+):(?:rawPredict|streamRawPredict)$/;
const BEDROCK_CLAUDE = /\/model\/(.+)\/invoke(-with-response-stream)?$/;

export function describeChat({ url, method, json, signal }: HttpRequest): HttpCall | undefined {
  const call = method === 'POST' && json && (identifyCall(url, json) ?? hostedClaude(url, json));
  if (!call) return undefined;
  const format = FORMAT_NAMED[call.provider];
  const framing = BEDROCK_CLAUDE.test(url.pathname) ? 'aws-event-stream' : format.stream.framing;
  // Without `alt=sse`, Gemini streams one JSON array, which is of no use until it is whole.
  const isArray = call.provider === 'gemini' && url.searchParams.get('alt') !== 'sse';
  return {
    request: {
      ...CHAT_INPUTS[call.provider](json),
      model: call.model,
      vendor: vendorOf(url),
      signal,
      // The address is left out, so that a recording matches behind any host or gateway.
      identity: () => json,
    },
    outcomeOf: (reply) => wholeOutcome(format, reply),
    stream: call.stream && !isArray ? { format, framing } : undefined,
  };
}

/** Vertex AI and Bedrock take Anthropic's own format at addresses of theirs. */
function hostedClaude({ pathname }: URL, body: Fields): CallIdentity | undefined {
  const [, model, streams] = VERTEX_CLAUDE.exec(pathname) ?? BEDROCK_CLAUDE.exec(pathname) ?? [];
  if (!model || model === 'count-tokens' || !body.anthropic_version) return undefined;
  const stream = body.stream === true || streams !== undefined;
  return { provider: 'anthropic', model: decodeURIComponent(model), stream };
}

function wholeOutcome(format: WireFormat, reply: unknown): ModelOutcome {
  if (!Array.isArray(reply)) return outcomeOf(format, asFields(reply));
  const accumulator = accumulatorFor(format);
  for (const chunk of asList(reply)) accumulator.push(chunk);
  return outcomeOf(format, accumulator.response());
}
