// The outermost middleware of a model that Mastra calls. All inside it is the AI SDK adapter.

import type { Params, Part } from '../ai-sdk/types.js';
import type { Middleware } from '../ai-sdk/wrap-model.js';
import { withDelegateGates } from './compat/delegates.js';
import { finalError } from './compat/final-errors.js';
import { withoutStamps, withoutThreadIds } from './compat/prompt-stamps.js';
import { callRefuser, refuseCallsOfReply, withRefusalReason } from './refused-calls.js';

type Message = Params['prompt'][number];

/** Takes Mastra's clocks and ids out of a call, and keeps Mastra from repeating one that failed. */
export function middlewareForMastra(gate: object): Middleware {
  return {
    transformParams: async ({ params }) => ({
      ...params,
      prompt: params.prompt.map(stableMessage),
      tools: params.tools?.map((tool) => withDelegateGates(tool, gate)),
    }),
    async wrapGenerate({ doGenerate, params }) {
      try {
        return refuseCallsOfReply(await doGenerate());
      } catch (error) {
        throw failureOf(params, error);
      }
    },
    async wrapStream({ doStream, params }) {
      try {
        const result = await doStream();
        return { ...result, stream: forMastra(result.stream, params) };
      } catch (error) {
        throw failureOf(params, error);
      }
    },
  };
}

function stableMessage(given: Message): Message {
  const message = withoutStamps(given);
  if (message.role === 'system') return message;
  const content = message.content.map((part) =>
    withRefusalReason(withoutThreadIds(withoutStamps(part))),
  );
  return { ...message, content } as Message;
}

function failureOf({ abortSignal }: Params, error: unknown): unknown {
  return abortSignal?.aborted ? error : finalError(error);
}

/**
 * A failure before any content is thrown, so that Mastra can turn to the next model of its own list.
 * A later one is an error part, after which it does not: the reader would get a second answer.
 */
function forMastra(parts: ReadableStream<Part>, params: Params): ReadableStream<Part> {
  const reader = parts.getReader();
  const ready: Part[] = [];
  const review = callRefuser((part) => ready.push(part));
  let hasContent = false;
  return new ReadableStream<Part>(
    {
      async pull(controller) {
        try {
          while (ready.length === 0) {
            const { done, value } = await reader.read();
            if (done) return controller.close();
            if (value.type === 'error') throw value.error;
            hasContent ||= value.type.endsWith('-delta') || value.type === 'tool-call';
            review(value);
          }
          for (const part of ready.splice(0)) controller.enqueue(part);
        } catch (thrown) {
          reader.cancel(thrown).catch(() => {});
          const error = failureOf(params, thrown);
          if (!hasContent) throw error;
          controller.enqueue({ type: 'error', error });
          controller.close();
        }
      },
      cancel: (reason) => reader.cancel(reason),
    },
    { highWaterMark: 0 },
  );
}
