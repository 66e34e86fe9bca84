import { mergeConfigs } from '@langchain/core/runnables';
import { mustBe } from '../arguments.js';
import { splitOptions, unbind } from './bare-model.js';
import type { ChatPlan, Fallback, PlannedLayer, Route } from './chat-plan.js';

/** Each package inlines its own copy of the wrapper, so they know each other by this key. */
export const PLAN: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.langchain.plan.v1');

/** The plan of a model that is wrapped already, or else one that only calls the model. */
export function planOf(runnable: unknown): ChatPlan {
  const bare = unbind(runnable);
  if (!bare)
    throw mustBe(
      'model',
      'a LangChain chat model, or the result of its bindTools or withConfig',
      runnable,
    );
  const [config, options] = splitOptions(bare.options);
  const { model } = bare;
  const plan: ChatPlan | undefined = Reflect.get(model, PLAN);
  if (!plan) return { routes: [{ model, options, layers: [] }], config, sharedLayers: [] };
  return {
    ...mapRoutes(plan, (route) => ({ ...route, options: { ...route.options, ...options } })),
    config: mergeConfigs(plan.config, config),
  };
}

export function mapRoutes(plan: ChatPlan, change: (route: Route) => Route): ChatPlan {
  const [primary, ...backups] = plan.routes;
  return { ...plan, routes: [change(primary), ...backups.map(change)] };
}

/** Puts a layer around each model that the plan has now. */
export function addLayer(plan: ChatPlan, layer: PlannedLayer): ChatPlan {
  return mapRoutes(plan, (route) => ({ ...route, layers: [...route.layers, layer] }));
}

/** Puts a layer around each model that the plan has when it is called. */
export function shareLayer(plan: ChatPlan, layer: PlannedLayer): ChatPlan {
  return { ...plan, sharedLayers: [...plan.sharedLayers, layer] };
}

export function addBackups(
  plan: ChatPlan,
  backups: readonly ChatPlan[],
  fallback: Fallback,
): ChatPlan {
  if (backups.length === 0) return plan;
  const repairing = [plan, ...backups].find(({ callRepair }) => callRepair);
  return {
    ...plan,
    routes: [...plan.routes, ...backups.flatMap(({ routes }) => routes)],
    fallback,
    // Repair is outermost, so what one model was given covers them all.
    callRepair: repairing?.callRepair,
    outputRepair: [plan, ...backups].find(({ outputRepair }) => outputRepair)?.outputRepair,
  };
}
