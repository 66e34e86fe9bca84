// Models of specification v2. Their finish reason is a word, and their usage is flat. Only ai 7
// converts one that is wrapped, so this does the same for ai 6 and for Mastra.
// Tested on the providers for ai 5.0.299, by checks/release/install.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { Finish, Model, Params, Part } from '../types.js';

interface FinishV2 {
  readonly finishReason: Finish['finishReason']['unified'] | 'unknown';
  readonly usage: {
    readonly inputTokens?: number | undefined;
    readonly outputTokens?: number | undefined;
    readonly totalTokens?: number | undefined;
    readonly reasoningTokens?: number | undefined;
    readonly cachedInputTokens?: number | undefined;
  };
}

interface Versioned {
  readonly specificationVersion: string;
}

/** A v2 model as one of v3, which ai 6 and 7 and Mastra all take. Any other is given back. */
export function upgradeModel(model: Model): Model {
  if (!isV2(model)) return model;
  const upgraded: Versioned & Omit<Model, keyof Versioned> = {
    specificationVersion: 'v3',
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    doGenerate: async (params) => upgradeFinish(await model.doGenerate(paramsForV2(params))),
    async doStream(params) {
      const result = await model.doStream(paramsForV2(params));
      const upgrading = new TransformStream<Part, Part>({
        transform: (part, controller) =>
          controller.enqueue(part.type === 'finish' ? upgradeFinish(part) : part),
      });
      return { ...result, stream: result.stream.pipeThrough(upgrading) };
    },
  };
  return upgraded as Model;
}

/**
 * A reply or a stream's last part in today's shape. It goes by the shape, because under ai 6 any
 * middleware makes a v2 model pass for one of v3.
 */
export function upgradeFinish<Ending extends Finish>(ending: Ending): Ending {
  const given: Finish | FinishV2 = ending;
  if (!isFinishV2(given)) return ending;
  const { finishReason, usage }: FinishV2 = given;
  return {
    ...ending,
    finishReason: { unified: finishReason === 'unknown' ? 'other' : finishReason, raw: undefined },
    usage: {
      inputTokens: {
        total: usage.inputTokens,
        noCache: undefined,
        cacheRead: usage.cachedInputTokens,
        cacheWrite: undefined,
      },
      outputTokens: {
        total: usage.outputTokens,
        text: undefined,
        reasoning: usage.reasoningTokens,
      },
      raw: usage.totalTokens === undefined ? undefined : { totalTokens: usage.totalTokens },
    },
  };
}

/**
 * A middleware's `transformParams`. Whoever hands a middleware a v2 model may expect replies of
 * either shape from it, so the call is refused before it is sent.
 */
export async function refuseV2({
  model,
  params,
}: {
  model: Model;
  params: Params;
}): Promise<Params> {
  if (!isV2(model)) return params;
  throw invalidArgument(
    `${model.modelId} is a model of specification v2, which this wrapLanguageModel does not convert. Move to its provider's release for ai 6, or to ai 7, or use rigModel.`,
  );
}

function isV2({ specificationVersion }: Versioned): boolean {
  return specificationVersion === 'v2';
}

function isFinishV2(ending: Finish | FinishV2): ending is FinishV2 {
  return typeof ending.finishReason === 'string';
}

/** A v2 provider drops a tool of its own unless it has the type that such tools had then. */
function paramsForV2(params: Params): Params {
  if (!params.tools?.some(({ type }) => type === 'provider')) return params;
  const tools = params.tools.map((tool) =>
    tool.type === 'provider' ? { ...tool, type: 'provider-defined' } : tool,
  );
  return { ...params, tools: tools as Params['tools'] };
}
