// Embeddings, reranking, images, speech and transcription: one call of each kind, as a provider's own
// client and as the AI SDK make it, and what its server answers.

import type { Rig } from '@agentrig/all';
import {
  rigEmbeddingModel,
  rigImageModel,
  rigRerankingModel,
  rigSpeechModel,
  rigTranscriptionModel,
} from '@agentrig/all/ai-sdk';
import type { Usage } from '@agentrig/providers';
import { createCohere } from '@ai-sdk/cohere';
import { createOpenAI } from '@ai-sdk/openai';
// Under the names that ai 6 has too.
import {
  embed,
  generateImage,
  experimental_generateSpeech as generateSpeech,
  rerank,
  experimental_transcribe as transcribe,
} from 'ai';
import OpenAI from 'openai';
import { API_KEY, stainless } from './clients.test-support.js';
import { cohere, type To } from './endpoints.test-support.js';

export interface MediaCall {
  readonly name: string;
  readonly model: string;
  /** What the provider bills. */
  readonly usage: Usage;
  /** What either way of asking resolves to. */
  readonly answer: unknown;
  reply(): Response;
  raw(to: To): Promise<unknown>;
  /** `fetch` is for a provider that has one of its own. */
  aiSdk(rig: Rig, url: string, fetch?: typeof globalThis.fetch): Promise<unknown>;
}

export const SENTENCE = 'Your refund is on its way.';
export const VECTOR = [0.5, 0.25];
/** Not valid UTF-8, as most audio is not. */
export const SOUND = [0xff, 0xfb, 0x90, 0x00, 0x80];
const PICTURE = btoa('picture');

/** Silence at 8,000 bytes a second, unless `level` says otherwise. */
export function wav(seconds: number, level = 0): Buffer<ArrayBuffer> {
  const file = Buffer.alloc(seconds * 8000, level);
  file.write('RIFF\0\0\0\0WAVEfmt ', 'latin1');
  file.writeUInt32LE(8000, 28);
  return file;
}

const client = (to: To): OpenAI => new OpenAI(stainless(to));
const provider = (baseURL: string, fetch?: typeof globalThis.fetch) =>
  createOpenAI({ baseURL, apiKey: API_KEY, fetch });

export const embedding: MediaCall = {
  name: 'An embedding',
  model: 'text-embedding-3-small',
  usage: { inputTokens: 9000, outputTokens: 0 },
  answer: VECTOR,
  reply: () =>
    Response.json({
      data: [{ embedding: VECTOR }],
      usage: { prompt_tokens: 9000, total_tokens: 9000 },
    }),
  async raw(to) {
    const request = { model: this.model, input: SENTENCE, encoding_format: 'float' as const };
    return (await client(to).embeddings.create(request)).data[0]?.embedding;
  },
  async aiSdk(rig, url, fetch) {
    const model = rigEmbeddingModel(rig, provider(url, fetch).embedding(this.model));
    return (await embed({ model, value: SENTENCE })).embedding;
  },
};

const RANKING = { query: 'refund', documents: ['Shipping', SENTENCE] };

const reranking: MediaCall = {
  name: 'A reranking',
  model: 'rerank-v3.5',
  usage: { inputTokens: 0, outputTokens: 0, searches: 2 },
  answer: 1,
  reply: () =>
    Response.json({
      results: [{ index: 1, relevance_score: 0.9 }],
      meta: { billed_units: { search_units: 2 } },
    }),
  async raw(to) {
    return (await cohere(to).rerank({ model: this.model, ...RANKING })).results[0]?.index;
  },
  async aiSdk(rig, baseURL, fetch) {
    const bare = createCohere({ baseURL, apiKey: API_KEY, fetch }).reranking(this.model);
    const { ranking } = await rerank({ model: rigRerankingModel(rig, bare), ...RANKING });
    return ranking[0]?.originalIndex;
  },
};

export const IMAGE_COUNTS = {
  input_tokens: 150,
  input_tokens_details: { text_tokens: 50, image_tokens: 100 },
  output_tokens: 4160,
  total_tokens: 4310,
};

export const image: MediaCall = {
  name: 'An image',
  model: 'gpt-image-1',
  usage: { inputTokens: 150, imageInput: 100, outputTokens: 4160, imageOutput: 4160, images: 1 },
  answer: PICTURE,
  reply: () => Response.json({ created: 1, data: [{ b64_json: PICTURE }], usage: IMAGE_COUNTS }),
  async raw(to) {
    const { data } = await client(to).images.generate({ model: this.model, prompt: SENTENCE });
    return data?.[0]?.b64_json;
  },
  async aiSdk(rig, url, fetch) {
    const model = rigImageModel(rig, provider(url, fetch).image(this.model));
    return (await generateImage({ model, prompt: SENTENCE })).image.base64;
  },
};

export const speech: MediaCall = {
  name: 'Speech',
  model: 'tts-1',
  usage: { inputTokens: 0, outputTokens: 0, characters: SENTENCE.length },
  answer: SOUND,
  reply: () => new Response(Uint8Array.from(SOUND), { headers: { 'content-type': 'audio/mpeg' } }),
  async raw(to) {
    const request = { model: this.model, voice: 'alloy', input: SENTENCE };
    return [...new Uint8Array(await (await client(to).audio.speech.create(request)).arrayBuffer())];
  },
  async aiSdk(rig, url, fetch) {
    const model = rigSpeechModel(rig, provider(url, fetch).speech(this.model));
    return [...(await generateSpeech({ model, text: SENTENCE })).audio.uint8Array];
  },
};

export const transcription: MediaCall = {
  name: 'A transcription',
  model: 'whisper-1',
  usage: { inputTokens: 0, outputTokens: 0, seconds: 3 },
  answer: SENTENCE,
  reply: () => Response.json({ text: SENTENCE, usage: { type: 'duration', seconds: 3 } }),
  async raw(to) {
    const file = new File([wav(2)], 'call.wav');
    return (await client(to).audio.transcriptions.create({ model: this.model, file })).text;
  },
  async aiSdk(rig, url, fetch) {
    const model = rigTranscriptionModel(rig, provider(url, fetch).transcription(this.model));
    return (await transcribe({ model, audio: wav(2) })).text;
  },
};

export const MEDIA_CALLS = [embedding, reranking, image, speech, transcription];
