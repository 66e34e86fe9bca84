// An integration's embeddings send each request through `this.caller`, which retries it six times
// and is the only one to see the provider's reply. They also divide texts into batches, by fields of
// their own. Tested on @langchain/core 1.5.1, openai 1.8.5, google-genai 2.3.7 and ollama 1.3.1.
// If an integration works in another way, its bill is estimated.

import type { EmbeddingsInterface } from '@langchain/core/embeddings';
import type { AsyncCaller } from '@langchain/core/utils/async_caller';
import { warnOnce } from '../../warn-once.js';
import { inCallersContext } from './queued-request.js';

/** What integrations have beyond the interface. Any of it may be missing. */
export interface IntegrationEmbeddings extends EmbeddingsInterface {
  readonly caller?: AsyncCaller;
  readonly model?: unknown;
  readonly modelName?: unknown;
  readonly batchSize?: unknown;
  readonly maxBatchSize?: unknown;
}

interface CallerFields {
  readonly maxRetries?: number;
  readonly maxConcurrency?: number;
}

/** How many texts go in one request, and how many requests are sent at once. */
export function batchingOf(embeddings: IntegrationEmbeddings): { size: number; atOnce: number } {
  const limit = (value: unknown): number =>
    typeof value === 'number' && value >= 1 ? value : Infinity;
  return {
    size: limit(embeddings.batchSize ?? embeddings.maxBatchSize),
    atOnce: limit(fieldsOf(embeddings).maxConcurrency),
  };
}

/** Gives the embeddings to use for one attempt, which tell `onReply` what each request resolved to. */
export type SingleAttempt = (onReply: (reply: unknown) => void) => EmbeddingsInterface;

/** The user's object keeps its own caller. */
export function withoutRetries(embeddings: IntegrationEmbeddings): SingleAttempt {
  const { caller } = embeddings;
  if (!caller) return () => embeddings;
  if (!worksBehindProxy(embeddings)) {
    if (fieldsOf(embeddings).maxRetries !== 0) {
      warnOnce(
        `agentrig cannot turn off the retries of ${embeddings.constructor.name}, which multiply its own. Set maxRetries: 0 on it.`,
      );
    }
    return () => embeddings;
  }
  // The queue is inherited, so `maxConcurrency` still holds.
  const once: AsyncCaller = Object.create(caller, { maxRetries: { value: 0 } });
  return (onReply) => {
    async function call(...args: Parameters<AsyncCaller['call']>): Promise<unknown> {
      const reply = await once.call(...inCallersContext(args));
      onReply(reply);
      return reply;
    }
    const watching: AsyncCaller = Object.create(once, { call: { value: call } });
    return new Proxy(embeddings, {
      get: (target, key: keyof IntegrationEmbeddings) =>
        key === 'caller' ? watching : target[key],
    });
  };
}

function fieldsOf({ caller }: IntegrationEmbeddings): CallerFields {
  return { ...caller };
}

/** A method that reads a `#field` throws when it is called on a proxy, and a bound one bypasses it. */
function worksBehindProxy(embeddings: object): boolean {
  for (let type = embeddings.constructor; type?.name; type = Object.getPrototypeOf(type)) {
    if (String(type).includes('this.#')) return false;
  }
  return !Object.hasOwn(embeddings, 'embedDocuments');
}
