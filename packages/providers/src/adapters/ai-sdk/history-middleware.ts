import type { HistoryPolicy } from '@agentrig/internal/history-policy';
import type { LanguageModelMiddleware } from 'ai';
import { asFields, type Fields } from '../../fields.js';
import {
  type HistoryCall,
  type HistoryRequest,
  sendRepaired,
  streamRepaired,
} from '../../history/repair/outgoing-history.js';
import { formatOfIntegration, rulesOfTarget } from '../../history/repair/provider-rules.js';
import { type Renaming, renameTools, reversed } from '../../history/repair/tool-names.js';
import { hostedToolsOfCall } from './ask-again.js';
import { refuseV2 } from './compat/older-models.js';
import { aiSdkShape } from './conversation.js';
import { RESENT_AFTER } from './layer-middleware.js';
import { PART_READERS } from './read-reply.js';
import { relayStream } from './relay-stream.js';
import type { Model, Params, Part } from './types.js';
import { wrapModel } from './wrap-model.js';

/** Where a model stands, and what goes around each of its requests. */
export interface HistoryMiddlewareOptions {
  /** Retries each request, so its failures are final. It sees the tools under their own names. */
  readonly retrying?: LanguageModelMiddleware | undefined;
  /** The model's place among those that may answer. Default: 0. */
  readonly position?: number | undefined;
  /** Whether another model comes after it. Default: `false`. */
  readonly hasBackup?: boolean | undefined;
}

/** Repairs the prompt of each call for the wrapped model, as `policy` says. */
export function middlewareForHistory(
  policy: HistoryPolicy,
  { retrying, position = 0, hasBackup = false }: HistoryMiddlewareOptions = {},
): LanguageModelMiddleware {
  const callTo = (model: Model, params: Params): HistoryCall<Fields> => ({
    ...describeHistory(model, params),
    position,
    hasBackup,
    hasHostedTools: () => hostedToolsOfCall(model, params).length > 0,
  });
  function sender(model: Model, { aliases }: HistoryRequest<Fields>): Model {
    const renaming = aliases.size > 0 ? [renamingMiddleware(aliases)] : [];
    const middleware = retrying ? [retrying, ...renaming] : renaming;
    return wrapModel(model, ...middleware);
  }

  return {
    specificationVersion: 'v4',
    transformParams: refuseV2,
    wrapGenerate: ({ model, params }) =>
      sendRepaired(policy, callTo(model, params), (request) =>
        sender(model, request).doGenerate(paramsOf(request, params)),
      ),
    wrapStream: ({ model, params: given }) =>
      relayStream({
        params: given,
        parts(open, abortSignal) {
          const params = { ...given, abortSignal };
          return streamRepaired(
            policy,
            callTo(model, params),
            (request) => open(sender(model, request), paramsOf(request, params)),
            PART_READERS,
          );
        },
        isFatal: retrying && (() => true),
      }),
  };
}

function describeHistory(
  { provider, modelId }: Model,
  { prompt, tools = [], providerOptions = {}, abortSignal }: Params,
): Omit<HistoryCall<Fields>, 'position' | 'hasBackup' | 'hasHostedTools'> {
  // The gateway hands the prompt to the provider that the model's id begins with.
  const [, owner, ownId] = (provider === 'gateway' && /^(\w+)\/(.+)/.exec(modelId)) || [];
  const target = { integration: owner ?? provider, model: ownId ?? modelId };
  const format = formatOfIntegration(target.integration);
  const namesOf = (type: string): string[] =>
    tools.filter((tool) => tool.type === type).map(({ name }) => name);
  return {
    shape: aiSdkShape(format),
    rules: rulesOfTarget(target),
    messages: prompt,
    toolNames: namesOf('function'),
    builtInToolNames: namesOf('provider'),
    // With fallbacks, a call carries options for several providers.
    isStored: Object.values(providerOptions).some((options) =>
      isStoredBy(format, asFields(options)),
    ),
    model: modelId,
    signal: abortSignal,
  };
}

function isStoredBy(format: string, options: Fields): boolean {
  if (format === 'gemini') return Boolean(options.cachedContent ?? options.previousInteractionId);
  return format.startsWith('openai') && Boolean(options.previousResponseId ?? options.conversation);
}

function paramsOf({ messages, resentAfter }: HistoryRequest<Fields>, params: Params): Params {
  const prompt = messages as Params['prompt'];
  return { ...params, prompt, ...(resentAfter !== undefined && RESENT_AFTER.with(resentAfter)) };
}

function renamingMiddleware(aliases: Renaming): LanguageModelMiddleware {
  const ownNames = reversed(aliases);
  return {
    specificationVersion: 'v4',
    transformParams: async ({ params }) => ({
      ...params,
      ...renameTools({ tools: params.tools, toolChoice: params.toolChoice }, aliases),
    }),
    async wrapGenerate({ doGenerate }) {
      const reply = await doGenerate();
      return { ...reply, content: renameTools(reply.content, ownNames) };
    },
    async wrapStream({ doStream }) {
      const result = await doStream();
      const restoring = new TransformStream<Part, Part>({
        transform: (part, controller) =>
          controller.enqueue('toolName' in part ? renameTools(part, ownNames) : part),
      });
      return { ...result, stream: result.stream.pipeThrough(restoring) };
    },
  };
}
