// The rig around the AI SDK's models that are not language models.

import {
  type CurrentModel,
  layeredEmbeddingModel,
  layeredImageModel,
  layeredRerankingModel,
  layeredSpeechModel,
  layeredTranscriptionModel,
} from '@agentrig/providers/internal/ai-sdk';
import type {
  EmbeddingModel,
  ImageModel,
  RerankingModel,
  SpeechModel,
  TranscriptionModel,
} from 'ai';
import { layerOf } from '../rig/model-options.js';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';

// Interfaces, so that a project without @ai-sdk/provider can export a model and name its type.

/** What `rigEmbeddingModel` returns. */
export interface RiggedEmbeddingModel extends CurrentModel<EmbeddingModel> {}
/** What `rigRerankingModel` returns. */
export interface RiggedRerankingModel extends CurrentModel<RerankingModel> {}
/** What `rigImageModel` returns. */
export interface RiggedImageModel extends CurrentModel<ImageModel> {}
/** What `rigSpeechModel` returns. */
export interface RiggedSpeechModel extends CurrentModel<SpeechModel> {}
/** What `rigTranscriptionModel` returns. */
export interface RiggedTranscriptionModel extends CurrentModel<TranscriptionModel> {}

/**
 * Wraps an embedding model in the rig, which adds retries, budgets, tracing, recording and replay.
 * Create it once and share it: each call belongs to the run in which it is made.
 *
 * @example
 * const model = rigEmbeddingModel(rig, openai.embedding('text-embedding-3-small'));
 * await rig.run({ id: 'index' }, () => embedMany({ model, values }));
 */
export function rigEmbeddingModel<Context>(
  rig: Rig<Context>,
  model: EmbeddingModel,
  options?: RigLayerOptions,
): RiggedEmbeddingModel {
  return layeredEmbeddingModel(layerOf('rigEmbeddingModel', rig, options), model);
}

/**
 * Wraps a reranking model in the rig, which adds retries, budgets, tracing, recording and replay.
 *
 * @example
 * const model = rigRerankingModel(rig, cohere.reranking('rerank-v3.5'));
 * await rerank({ model, query, documents });
 */
export function rigRerankingModel<Context>(
  rig: Rig<Context>,
  model: RerankingModel,
  options?: RigLayerOptions,
): RiggedRerankingModel {
  return layeredRerankingModel(layerOf('rigRerankingModel', rig, options), model);
}

/**
 * Wraps an image model in the rig, which adds retries, budgets, tracing, recording and replay.
 *
 * @example
 * await generateImage({ model: rigImageModel(rig, openai.image('gpt-image-1')), prompt });
 */
export function rigImageModel<Context>(
  rig: Rig<Context>,
  model: ImageModel,
  options?: RigLayerOptions,
): RiggedImageModel {
  return layeredImageModel(layerOf('rigImageModel', rig, options), model);
}

/**
 * Wraps a speech model in the rig, which adds retries, budgets, tracing, recording and replay. A
 * live session cannot be priced, so it emits `cost.unmetered`, and a strict rig refuses it.
 *
 * @example
 * await generateSpeech({ model: rigSpeechModel(rig, openai.speech('tts-1')), text });
 */
export function rigSpeechModel<Context>(
  rig: Rig<Context>,
  model: SpeechModel,
  options?: RigLayerOptions,
): RiggedSpeechModel {
  return layeredSpeechModel(layerOf('rigSpeechModel', rig, options), model);
}

/**
 * Wraps a transcription model in the rig, which adds retries, budgets, tracing, recording and
 * replay. A live session cannot be priced, so it emits `cost.unmetered`, and a strict rig refuses
 * it.
 *
 * @example
 * await transcribe({ model: rigTranscriptionModel(rig, openai.transcription('whisper-1')), audio });
 */
export function rigTranscriptionModel<Context>(
  rig: Rig<Context>,
  model: TranscriptionModel,
  options?: RigLayerOptions,
): RiggedTranscriptionModel {
  return layeredTranscriptionModel(layerOf('rigTranscriptionModel', rig, options), model);
}
