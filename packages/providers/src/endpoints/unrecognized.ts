// What can be told of a POST that is neither a known endpoint's nor known to be free.

import { asFields, asText, type Fields } from '../fields.js';
import { mapStrings } from '../history/repair/map-strings.js';
import { billOf, termsOfRequest } from '../read/bill.js';
import { countGiven, outputLimit } from '../read/request-body.js';
import { anyStream } from './any-stream.js';
import { readAnyReply } from './any-usage.js';
import { describeSpeech } from './audio.js';
import type { EndpointRequest, ReplyReader } from './endpoint.js';
import { modelAskedFor } from './endpoints.js';
import { describeImages } from './images.js';

/** All of a request but its body. */
interface RequestHead {
  readonly route: URL;
  readonly headers: Headers;
}

/** These name a model, but its price for one call says nothing of what they go on to cost. */
const OPEN_ENDED =
  /[/:](batch|fine[_-]?tun|tuningJobs|tunedModels|realtime|live\/|embed-jobs|asyncBatch|auth_tokens)/i;
const VIDEO = /\/(videos?|video-model)(\/|$)|:predictLongRunning$/;
const OUTPUT_LIMIT = /^max_?(output|completion|new)?_?tokens(_to_sample)?$/i;
const ASSUMED_VIDEO_SECONDS = 8;

/** Any field may be part of the prompt. The rest goes by the names that most APIs use. */
export function readUnrecognizedRequest(body: Fields, head: RequestHead): EndpointRequest {
  const path = head.route.pathname;
  if (OPEN_ENDED.test(path)) return { messages: [] };
  const model = modelAskedFor(body, path) ?? modelNamedElsewhere(body, head);
  const media = describeMedia(body, path);
  if (media) return { ...media, model };
  const config = { ...body, ...asFields(body.generationConfig ?? body.inferenceConfig) };
  const limit = Object.entries(config).find(([name]) => OUTPUT_LIMIT.test(name))?.[1];
  return {
    ...termsOfRequest(body),
    model,
    // In a wrapper, so that the body is not taken for a message of which only one field counts.
    messages: [{ fields: mapStrings(Object.values(body), { change: markFile }) }],
    maxOutputTokens: outputLimit(limit, body.n),
    choices: countGiven(body.n),
  };
}

/** As ElevenLabs, Bedrock, Deepgram and the AI SDK's gateway name it. */
function modelNamedElsewhere(body: Fields, { route, headers }: RequestHead): string | undefined {
  return (
    asText(body.model_id ?? body.modelId) ||
    route.searchParams.get('model') ||
    headers.get('ai-language-model-id') ||
    headers.get('ai-model-id') ||
    undefined
  );
}

const LONG_BASE64 = /^[\w+/-]{4096}/;

/** A `data:` URL is estimated as a file. As text, a photograph would be millions of tokens. */
function markFile(text: string): string {
  const start = LONG_BASE64.exec(text)?.[0] ?? '';
  const isEncoded = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(start));
  return isEncoded ? 'data:;base64,' : text;
}

/** What is not billed by the token. The paths that end in `-model` are the AI SDK's gateway's. */
function describeMedia(body: Fields, path: string): EndpointRequest | undefined {
  if (VIDEO.test(path)) {
    return {
      operation: 'video_generation',
      messages: [],
      maxOutputTokens: 0,
      units: videoUnits(body),
    };
  }
  if (path.endsWith('/image-model')) return describeImages({ prompt: body.prompt, images: body.n });
  return path.endsWith('/speech-model') ? describeSpeech({ text: asText(body.text) }) : undefined;
}

function videoUnits({ seconds, duration, n, parameters }: Fields): { seconds: number } {
  const { durationSeconds, sampleCount } = asFields(parameters);
  const each = Number(seconds ?? duration ?? durationSeconds);
  const videos = countGiven(n ?? sampleCount) ?? 1;
  return { seconds: (each > 0 ? each : ASSUMED_VIDEO_SECONDS) * videos };
}

/** Whether the request asks for a stream, in any of the usual ways. */
export function asksForStream(body: Fields, { route, headers }: RequestHead): boolean {
  return (
    String(body.stream ?? headers.get('ai-language-model-streaming')) === 'true' ||
    /stream[a-z]*$/i.test(route.pathname) ||
    route.searchParams.get('alt') === 'sse' ||
    headers.get('accept') === 'text/event-stream'
  );
}

export const unrecognizedReplies = {
  readReply(reply) {
    const bill = billOf(reply);
    const { usage } = readAnyReply(reply);
    return {
      ...bill,
      // Counts that are all zeros are taken for missing.
      usage: bill.usage ?? (usage?.inputTokens || usage?.searches ? usage : undefined),
      // Its retrieval would not be recognized either, so there is no later usage to wait for.
      isQueued: undefined,
    };
  },
  stream: anyStream,
} satisfies ReplyReader;
