// Puts a layer around the AI SDK's models that are not language models.

import { mustBe } from '@agentrig/internal/arguments';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type {
  EmbeddingModel,
  ImageModel,
  RerankingModel,
  SpeechModel,
  TranscriptionModel,
} from 'ai';
import {
  describeSpeech,
  describeTranscription,
  speechUsage,
  transcriptionUsage,
} from '../../endpoints/audio.js';
import {
  describeEmbedding,
  describeReranking,
  readInputOnlyReply,
} from '../../endpoints/embeddings.js';
import { describeImages, imageUsage } from '../../endpoints/images.js';
import { asFields, asList } from '../../fields.js';
import { toUsage, used } from '../../read/counts.js';
import { flatList, pluck } from '../../read/request-body.js';
import { urlIdentity } from '../fetch/request-identity.js';
import { fileIdentity } from '../file-identity.js';
import { noteSource, sourceOf } from './compat/downloaded-audio.js';
import { requireAiSdk } from './compat/installed-sdk.js';
import { callThrough, liveSessions, type NamedModel } from './other-calls.js';
import type { Model } from './types.js';

/** The model of the installed SDK's specification, among all that it takes for one kind. */
export type CurrentModel<Accepted> = Extract<Accepted, Pick<Model, 'specificationVersion'>>;

/** An embedding model whose every request goes through `layer`. */
export function layeredEmbeddingModel(
  layer: ModelLayer,
  given: EmbeddingModel,
): CurrentModel<EmbeddingModel> {
  const model = resolve(
    'embeddingModel',
    given,
    'doEmbed',
    "embedding model, such as openai.embedding('text-embedding-3-small')",
  );
  return requireAiSdk().wrapEmbeddingModel({
    model,
    middleware: {
      specificationVersion: 'v4',
      wrapEmbed: ({ params }) =>
        callThrough(layer, model, params, {
          kind: 'embedding',
          request: describeEmbedding(params.values),
          send: (attempt) => model.doEmbed(attempt),
          read({ usage, response }) {
            const raw = readInputOnlyReply(asFields(response?.body));
            return { ...raw, usage: raw.usage ?? toUsage({ inputTokens: usage?.tokens }) };
          },
        }),
    },
  });
}

/** A reranking model whose every request goes through `layer`. */
export function layeredRerankingModel(
  layer: ModelLayer,
  given: RerankingModel,
): CurrentModel<RerankingModel> {
  const model = resolve(
    'rerankingModel',
    given,
    'doRerank',
    "reranking model, such as cohere.reranking('rerank-v3.5')",
  );
  return {
    ...nameOf(model),
    doRerank: (params) =>
      callThrough(layer, model, params, {
        kind: 'reranking',
        request: describeReranking(params.query, params.documents.values),
        send: (attempt) => model.doRerank(attempt),
        read: ({ response }) => readInputOnlyReply(asFields(response?.body)),
      }),
  };
}

/** An image model whose every request goes through `layer`. */
export function layeredImageModel(layer: ModelLayer, given: ImageModel): CurrentModel<ImageModel> {
  const model = resolve(
    'imageModel',
    given,
    'doGenerate',
    "image model, such as openai.image('gpt-image-1')",
  );
  const { maxImagesPerCall, supportsFileInputs, supportsMaskInputs } = model;
  return {
    ...nameOf(model),
    maxImagesPerCall:
      typeof maxImagesPerCall === 'function' ? maxImagesPerCall.bind(model) : maxImagesPerCall,
    supportsFileInputs,
    supportsMaskInputs,
    doGenerate: (params) =>
      callThrough(layer, model, params, {
        kind: 'image',
        request: describeImages({
          prompt: params.prompt,
          images: params.n,
          quality: params.providerOptions.openai?.quality,
          inputImages: flatList(params.files, params.mask).length,
        }),
        files: () => ({ files: params.files?.map(knownFile), mask: knownFile(params.mask) }),
        send: (attempt) => model.doGenerate(attempt),
        read({ usage, images, providerMetadata }) {
          // OpenAI's provider divides the tokens of the images that were read among those it made.
          const details = asList(providerMetadata?.openai?.images);
          const tokens = toUsage({
            inputTokens: usage?.inputTokens,
            outputTokens: usage?.outputTokens,
            imageInput: used(...pluck(details, 'imageTokens')),
          });
          return { usage: imageUsage(tokens, images.length) };
        },
      }),
  };
}

/** A speech model whose every request goes through `layer`. */
export function layeredSpeechModel(
  layer: ModelLayer,
  given: SpeechModel,
): CurrentModel<SpeechModel> {
  const model = resolve(
    'speechModel',
    given,
    'doGenerate',
    "speech model, such as openai.speech('tts-1')",
  );
  return {
    ...nameOf(model),
    ...liveSessions(layer, model),
    doGenerate: (params) =>
      callThrough(layer, model, params, {
        kind: 'speech',
        request: describeSpeech(params),
        send: (attempt) => model.doGenerate(attempt),
        read: ({ usage }) => ({ usage: speechUsage(asFields(usage), params.text) }),
      }),
  };
}

/** A transcription model whose every request goes through `layer`. */
export function layeredTranscriptionModel(
  layer: ModelLayer,
  given: TranscriptionModel,
): CurrentModel<TranscriptionModel> {
  const model = resolve(
    'transcriptionModel',
    given,
    'doGenerate',
    "transcription model, such as openai.transcription('whisper-1')",
  );

  function transcribe(params: TranscriptionParams, url: URL | undefined) {
    const audio = bytesOf(params.audio);
    return callThrough(layer, model, params, {
      kind: 'transcription',
      request: describeTranscription(audio),
      files: () =>
        url ? { ...NO_AUDIO, host: url.host, ...urlIdentity(url) } : { audio: fileIdentity(audio) },
      send: (attempt) => model.doGenerate(attempt),
      read: ({ usage, durationInSeconds, response }) => ({
        usage: transcriptionUsage(
          asFields(usage ?? asFields(response.body).usage),
          durationInSeconds,
        ),
      }),
    });
  }

  return {
    ...nameOf(model),
    ...liveSessions(layer, model),
    doGenerate: async (params) => transcribe(params, sourceOf(params)),
    async doGenerateFromUrl({ audio: url, ...params }) {
      if (layer.handling?.().isReplay) return transcribe({ ...params, ...NO_AUDIO }, url);
      // The SDK downloads it, even where the provider could, so that its length can be reserved.
      noteSource(params, url);
      return undefined;
    },
  };
}

type TranscriptionParams = Parameters<CurrentModel<TranscriptionModel>['doGenerate']>[0];

/** Audio at a URL is known by that URL alone, since a replay does not download it. */
const NO_AUDIO = { audio: '', mediaType: '' };

/** The methods by which a provider gives each kind of model. */
type Kind = `${'embedding' | 'image' | 'reranking' | 'speech' | 'transcription'}Model`;

/** Turns a model or its id into a model that the SDK has converted, if its version does that. */
function resolve<Given>(
  kind: Kind,
  given: Given,
  method: string,
  expected: string,
): CurrentModel<Given> {
  type Provider = Partial<Record<Kind, (id: string) => unknown>>;
  const { customProvider, gateway } = requireAiSdk();
  const byId: Provider = globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway;
  const model = typeof given === 'string' ? byId[kind]?.(given) : given;
  if (typeof readProperty(model, method) !== 'function') {
    throw mustBe('model', `an AI SDK ${expected}`, given);
  }
  const converting: Provider = customProvider({ [`${kind}s`]: { model } });
  return converting[kind]?.('model') as CurrentModel<Given>;
}

function nameOf({ specificationVersion, provider, modelId }: NamedModel): NamedModel {
  return { specificationVersion, provider, modelId };
}

function knownFile(file: { data: string | Uint8Array } | { url: string } | undefined): unknown {
  return isRecord(file) && 'data' in file
    ? { ...file, data: fileIdentity(bytesOf(file.data)) }
    : file;
}

/** The SDK gives a file as bytes or as base64. */
function bytesOf(data: string | Uint8Array): Uint8Array {
  if (typeof data !== 'string') return data;
  const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
