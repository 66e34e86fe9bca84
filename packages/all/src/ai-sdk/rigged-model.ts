// Puts the rig around an AI SDK model, for any framework that calls one. It does not load `ai`.

import { isObject } from '@agentrig/internal/unknown-values';
import {
  type Middleware,
  type Model,
  middlewareForFallback,
  middlewareForHistory,
  middlewareForLayer,
  wrapModel,
} from '@agentrig/providers/internal/language-model';
import { composeModel, type ModelPieces } from '../rig/compose-model.js';
import type { ModelOptions } from '../rig/model-options.js';
import type { Rig } from '../rig/rig.js';

/** What differs between the frameworks. */
interface Binding<Given, Output> {
  /** The model that the application means by `given`. `name` is the argument's. */
  resolve(name: string, given: Given): Model;
  /** What goes around the answering models, outermost first. It includes output repair. */
  outermost(output: Partial<Output> & Pick<Rig, 'onEvent'>): readonly Middleware[];
  /** What goes around the model at one place among those that may answer. */
  aroundEach?(position: number): readonly Middleware[];
}

/** Shared by the frameworks, so that a model from one binding is not wrapped again by another. */
const known: ModelPieces<unknown, Model, Model, object>['known'] = /* @__PURE__ */ new WeakMap();

export function riggedModel<Context, Given, Output extends object>(
  rig: Rig<Context>,
  model: Given,
  options: ModelOptions<Given, Output>,
  { resolve, outermost, aroundEach = () => [] }: Binding<Given, Output>,
): Model {
  const placed = (one: Model, position: number): Model => wrapModel(one, ...aroundEach(position));
  return composeModel<Given, Model, Model, Output>(rig, model, options, {
    known,
    layered(argument, given, { layer, history, position, hasBackup }) {
      const retrying = middlewareForLayer(layer, { retries: true });
      const middleware = middlewareForHistory(history, { retrying, position, hasBackup });
      return wrapModel(resolve(argument, given), middleware);
    },
    withFallback(first, backups, fallback) {
      const others = backups.map((backup, index) => placed(backup, index + 1));
      return wrapModel(placed(first, 0), middlewareForFallback(fallback, others));
    },
    repaired: (answering, output) =>
      wrapModel(options.fallbacks?.length ? answering : placed(answering, 0), ...outermost(output)),
  });
}

/** Whether `rigModel` gave this model, for this rig. */
export function isBehindRig(rig: { readonly gate: object }, model: unknown): boolean {
  return isObject(model) && known.get(model)?.gate === rig.gate;
}
