// Mastra's router, and its wrappers around other models, are not quite AI SDK models. A whole reply
// also holds a stream of itself, or only a stream with an error. The router says that it is of
// specification v2, and takes prompts of v2, whatever its provider is. Tested on @mastra/core 1.85.0.

import type { Model, Params, Part, Reply } from '../../ai-sdk/types.js';
import { wrapModel } from '../../ai-sdk/wrap-model.js';

type Message = Params['prompt'][number];

interface Described {
  readonly specificationVersion: string;
  readonly serializeForSpan?: unknown;
}

interface StreamedReply extends Partial<Reply> {
  readonly stream?: ReadableStream<Part>;
}

/** Any model that Mastra takes, as one that the AI SDK adapter can call. */
export function asPlainModel(model: Model): Model {
  const { specificationVersion, serializeForSpan }: Described = model;
  const isV2 = specificationVersion === 'v2';
  if (!isV2 && !serializeForSpan) return model;
  return wrapModel(model, {
    transformParams: async ({ params }) =>
      isV2 ? { ...params, prompt: params.prompt.map(withMediaOfV2) } : params,
    async wrapGenerate({ doGenerate }) {
      const { stream, ...reply }: StreamedReply = await doGenerate();
      if (reply.content) return reply as Reply;
      const first = await stream?.getReader().read();
      throw first?.value?.type === 'error' ? first.value.error : new Error('The reply is empty.');
    },
  });
}

/** Mastra writes the prompt for v3, which the wrapped model passes for. */
function withMediaOfV2(message: Message): Message {
  if (message.role !== 'tool') return message;
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result' || part.output.type !== 'content') return part;
    const value = part.output.value.map((item: { readonly type: string }) =>
      item.type === 'image-data' || item.type === 'file-data' ? { ...item, type: 'media' } : item,
    );
    return { ...part, output: { ...part.output, value } };
  });
  return { ...message, content } as Message;
}
