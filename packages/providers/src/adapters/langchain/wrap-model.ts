// The two ways to put agentrig around a chat model: wrapping it, and `createAgent` middleware.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { ModelFallback } from '@agentrig/internal/model-fallback';
import type { CallRepair, ModelRepair } from '@agentrig/internal/model-repair';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { type ChatPlan, mapRoutes, type PlannedLayer, planOf } from './chat-plan.js';
import { requireLangChain } from './compat/installed-core.js';
import { clientToolNames } from './describe-request.js';
import { outputRepairBy } from './structured-output.js';
import type { ChatModel, ChatModelLike, PlainMiddleware, ToolList } from './types.js';
import { wrappedModel } from './wrapped-model.js';

/** What a binding adds to a model. Repair that the model already has stays in force. */
export interface Wrapping {
  /** Repairs structured answers and broken tool calls. */
  readonly repair?: ModelRepair | undefined;
  /** Repairs broken tool calls only. */
  readonly callRepair?: CallRepair | undefined;
  /** The models to turn to, in order. */
  readonly backups?: readonly ChatModelLike[] | undefined;
  /** Decides when to turn to the next of `backups`. */
  readonly fallback?: ModelFallback | undefined;
  /** Goes around each model. */
  readonly layer?: PlannedLayer | undefined;
  /** Goes around the first model, in place of a `layer` that has the same owner. */
  readonly firstLayer?: PlannedLayer | undefined;
}

/** What middleware adds to an agent's model. */
export interface AgentWrapping extends Wrapping {
  /** Set by middleware that also guards every tool of the agent. It is told them at each step. */
  readonly onGuardedTools?: ((tools: ToolList) => void) | undefined;
}

/** A chat model with `wrapping` around it. Its layer covers the models that are inside it now. */
export function wrapChatModel<Options extends BaseChatModelCallOptions>(
  model: ChatModelLike<Options>,
  wrapping: Wrapping,
): ChatModel<Options> {
  requireLangChain();
  const own = planOf(model);
  const backups = wrapping.backups?.map(planOf) ?? [];
  if (hasTools(own) && !backups.every(hasTools)) {
    throw invalidArgument(
      'The first model has tools bound and a fallback has none, so it would answer without them. Pass the models unbound, and call bindTools on the result.',
    );
  }
  const plan = amend(own, backups, wrapping);
  const layers = wrapping.layer ? [wrapping.layer] : [];
  return wrappedModel(
    mapRoutes(plan, (route) => ({ ...route, layers: [...route.layers, ...layers] })),
  );
}

/**
 * Middleware that hands the agent a wrapped model, since code around the handler would see neither
 * a stream nor a reply that fails to parse. Its layer also covers models that later middleware adds.
 */
export function wrappingMiddleware(name: string, wrapping: AgentWrapping): PlainMiddleware {
  requireLangChain();
  const { layer, onGuardedTools } = wrapping;
  const backups = wrapping.backups?.map(planOf) ?? [];
  // An agent asks the same model at each step.
  const plans = new WeakMap<object, ChatPlan>();

  function planFor(model: object): ChatPlan {
    const plan = amend(planOf(model), backups, wrapping);
    const sharedLayers = layer ? [...plan.sharedLayers, layer] : plan.sharedLayers;
    return { ...plan, sharedLayers, ...(onGuardedTools && { hidesTools: true }) };
  }

  return {
    name,
    wrapModelCall(request, handler) {
      const { model, tools, responseFormat } = request;
      const plan = plans.get(model) ?? planFor(model);
      plans.set(model, plan);
      onGuardedTools?.(tools);
      const agent = { toolNames: clientToolNames(tools), responseFormat };
      return handler({ ...request, model: wrappedModel({ ...plan, agent }) });
    },
  };
}

/**
 * The `wrapModelCall` of a function that makes middleware. LangChain takes anything with a `name`
 * for middleware, so such a function would silently do nothing if it were listed uncalled. The
 * hook's type makes that a compile error, and the hook throws for those who do not compile.
 */
export function refuseUncalled(name: string): unknown {
  return () => {
    throw invalidArgument(`${name} makes middleware, and was not called. List ${name}(…) instead.`);
  };
}

/** Adds all of `wrapping` but its `layer`. */
function amend(plan: ChatPlan, backups: readonly ChatPlan[], wrapping: Wrapping): ChatPlan {
  const { repair, callRepair, fallback, firstLayer } = wrapping;
  const repairs = repair && { callRepair: repair, outputRepair: outputRepairBy(repair) };
  const own = plan.outputRepair ? plan : { ...plan, ...repairs };
  const [first, ...others] = own.routes;
  const all = [own, ...backups];
  return {
    ...own,
    routes: [
      firstLayer ? { ...first, layers: [...first.layers, firstLayer] } : first,
      ...others,
      ...backups.flatMap(({ routes }) => routes),
    ],
    fallback: backups.length > 0 ? fallback : own.fallback,
    // Repair is outermost, so what one model was given covers them all.
    callRepair: all.find((one) => one.callRepair)?.callRepair ?? callRepair,
    outputRepair: all.find((one) => one.outputRepair)?.outputRepair,
  };
}

function hasTools({ routes: [{ options }] }: ChatPlan): boolean {
  return options.tools !== undefined;
}
