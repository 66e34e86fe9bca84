import { mustBe } from '@agentrig/internal/arguments';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import { Embeddings, type EmbeddingsInterface } from '@langchain/core/embeddings';
import { describeEmbedding, readInputOnlyReply } from '../../endpoints/embeddings.js';
import { ProviderReportedError } from '../../errors.js';
import { asFields, asText } from '../../fields.js';
import {
  batchingOf,
  type IntegrationEmbeddings,
  type SingleAttempt,
  withoutRetries,
} from './compat/embeddings-caller.js';
import { requireLangChain } from './compat/installed-core.js';

/** LangChain embeddings whose every request goes through `layer`. */
export function layeredEmbeddings(layer: ModelLayer, embeddings: EmbeddingsInterface): Embeddings {
  requireLangChain();
  if (typeof readProperty(embeddings, 'embedDocuments') !== 'function') {
    throw mustBe('embeddings', 'LangChain embeddings, such as new OpenAIEmbeddings()', embeddings);
  }
  return new LayeredEmbeddings(layer, embeddings);
}

/** These vendors serve the models of others at prices of their own. */
const VENDOR_IN_CLASS_NAME = /Azure|Bedrock|Ollama/;

class LayeredEmbeddings extends Embeddings {
  /** Also what a further wrapper prices the calls by. */
  readonly model: string | undefined;
  readonly #layer: ModelLayer;
  readonly #inner: IntegrationEmbeddings;
  readonly #singleAttempt: SingleAttempt;

  constructor(layer: ModelLayer, inner: IntegrationEmbeddings) {
    super({ maxRetries: 0 });
    this.model = asText(inner.model ?? inner.modelName) || undefined;
    this.#layer = layer;
    this.#inner = inner;
    this.#singleAttempt = withoutRetries(inner);
  }

  embedQuery(query: string): Promise<number[]> {
    return this.#call({ query }, [query], (inner) => inner.embedQuery(query));
  }

  /** Each batch is a call of its own, so that a retry does not pay again for those that succeeded. */
  async embedDocuments(documents: string[]): Promise<number[][]> {
    const { size, atOnce } = batchingOf(this.#inner);
    const batches: string[][] = [];
    for (let start = 0; start < documents.length; start += size) {
      batches.push(documents.slice(start, start + size));
    }
    const embedded = await mapLimited(batches, atOnce, (batch) =>
      this.#call({ documents: batch }, batch, async (inner) =>
        checkVectors(await inner.embedDocuments(batch)),
      ),
    );
    return embedded.flat();
  }

  #call<Vectors>(
    identity: object,
    texts: readonly string[],
    embed: (inner: EmbeddingsInterface) => Promise<Vectors>,
  ): Promise<Vectors> {
    const className = this.#inner.constructor.name;
    let replies: unknown[] = [];
    return this.#layer.call<Vectors>(
      {
        model: this.model,
        vendor: VENDOR_IN_CLASS_NAME.exec(className)?.[0].toLowerCase(),
        api: className.replace(/Embeddings$/, '').toLowerCase() || undefined,
        billedEndpoint: 'embedding model',
        specs: [],
        toolNames: [],
        ...describeEmbedding(texts),
        identity: () => identity,
        outcomeOf: () => ({ output: '', calledTools: [], usage: usageIn(replies) }),
      },
      () => {
        // An attempt that was given up on may still answer, so each has a list of its own.
        const own: unknown[] = [];
        replies = own;
        return embed(this.#singleAttempt((reply) => own.push(reply)));
      },
    );
  }
}

/** An integration may make several requests for one batch. If one reports nothing, the sum is unknown. */
function usageIn(replies: unknown[]): { inputTokens: number; outputTokens: 0 } | undefined {
  let inputTokens = 0;
  for (const reply of replies) {
    const { usage } = readInputOnlyReply(asFields(reply));
    if (!usage) return undefined;
    inputTokens += usage.inputTokens;
  }
  return inputTokens > 0 ? { inputTokens, outputTokens: 0 } : undefined;
}

/** Google's integration swallows the error of a batch, and gives an empty vector for each text. */
function checkVectors(vectors: number[][]): number[][] {
  if (vectors.some((vector) => vector?.length !== 0)) return vectors;
  throw new ProviderReportedError('The embeddings came back empty, so their request has failed.');
}

/** Keeps the order, and starts nothing more after a failure. */
async function mapLimited<Item, Result>(
  items: readonly Item[],
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // The workers share a generator, which is closed for all when one of them throws.
  const queue = (function* () {
    yield* items.entries();
  })();
  async function worker(): Promise<void> {
    for (const [index, item] of queue) results[index] = await work(item);
  }
  await Promise.all(Array.from({ length: Math.min(atOnce, items.length) }, worker));
  return results;
}
