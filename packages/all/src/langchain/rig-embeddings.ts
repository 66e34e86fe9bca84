import { layeredEmbeddings } from '@agentrig/providers/internal/langchain';
import type { Embeddings, EmbeddingsInterface } from '@langchain/core/embeddings';
import { layerOf } from '../rig/model-options.js';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';

/**
 * Wraps LangChain embeddings in the rig, which adds budgets, tracing, recording and replay, and
 * replaces LangChain's retries with its own. Each batch is a separate call. If the class has no
 * `model` field, pass the `model` option so that calls can be priced.
 *
 * @example
 * const embeddings = rigEmbeddings(rig, new OpenAIEmbeddings({ model: 'text-embedding-3-small' }));
 * await rig.run({ id: 'index' }, () => embeddings.embedDocuments(texts));
 */
export function rigEmbeddings<Context>(
  rig: Rig<Context>,
  embeddings: EmbeddingsInterface,
  options?: RigLayerOptions,
): Embeddings {
  return layeredEmbeddings(layerOf('rigEmbeddings', rig, options), embeddings);
}
