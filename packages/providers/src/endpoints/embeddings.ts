// Embeddings and reranking, which bill only for what they read.

import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { asFields, asList, asText, type Fields } from '../fields.js';
import { count, sum, toUsage } from '../read/counts.js';
import { flatList, pluck } from '../read/request-body.js';
import { readAnyReply } from './any-usage.js';
import type { Endpoint, EndpointRequest } from './endpoint.js';

/** Cohere bills one search for 100 documents, and counts a long document as several. */
const DOCUMENTS_PER_SEARCH = 100;
/** 500 tokens, at the three bytes a token that dense text takes. */
const BYTES_PER_DOCUMENT = 1500;

export function describeEmbedding(inputs: readonly unknown[]): EndpointRequest {
  return { operation: 'embeddings', messages: inputs, maxOutputTokens: 0 };
}

/** A reranker that bills tokens reads the query once for each document. */
export function describeReranking(query: unknown, documents: readonly unknown[]): EndpointRequest {
  const utf8 = new TextEncoder();
  const sizeOf = (value: unknown): number =>
    utf8.encode(typeof value === 'string' ? value : JSON.stringify(value)).length;
  const querySize = sizeOf(query);
  let pieces = 0;
  for (const document of documents) {
    pieces += Math.ceil((querySize + sizeOf(document)) / BYTES_PER_DOCUMENT);
  }
  return {
    operation: 'rerank',
    messages: documents.flatMap((document) => [query, document]),
    maxOutputTokens: 0,
    units: { searches: Math.ceil(pieces / DOCUMENTS_PER_SEARCH) },
  };
}

/** Voyage and Jina report only a total, and Vertex AI a count for each text. */
export function readInputOnlyReply(reply: Fields): Pick<ModelOutcome, 'model' | 'usage'> {
  const { model, usage } = readAnyReply(reply);
  const statistics = pluck(pluck(reply.predictions, 'embeddings'), 'statistics');
  const inputTokens =
    count(asFields(reply.usage).total_tokens) ?? sum(...pluck(statistics, 'token_count'));
  return { model, usage: usage ?? toUsage({ inputTokens }) };
}

export function readEmbeddingRequest(body: Fields): EndpointRequest {
  const images = flatList(body.images).map((url) => ({ type: 'image_url', image_url: { url } }));
  const { input, inputs, texts, prompt, content, requests, instances } = body;
  return describeEmbedding(
    flatList(
      input,
      inputs,
      texts,
      prompt,
      content,
      pluck(requests, 'content'),
      asList(instances),
      images,
    ),
  );
}

export function readRerankingRequest({ query, documents, texts }: Fields): EndpointRequest {
  return describeReranking(asText(query), flatList(documents, texts));
}

export const embeddings: Endpoint = {
  path: /\/(embed|\w*embeddings)$|:(embedContent|batchEmbedContents)$|embedding[^/]*:predict$/,
  readRequest: readEmbeddingRequest,
  readReply: readInputOnlyReply,
};

export const reranking: Endpoint = {
  path: /\/rerank$/,
  accepts: ({ query }) => typeof query === 'string',
  readRequest: readRerankingRequest,
  readReply: readInputOnlyReply,
};
