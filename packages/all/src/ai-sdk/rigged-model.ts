// Puts the rig around an AI SDK model, for any framework that calls one. It does not load `ai`.

import { invalidArgument } from '@agentrig/internal/arguments';
import {
  type Middleware,
  type Model,
  middlewareForFallback,
  middlewareForHistory,
  middlewareForLayer,
  wrapModel,
} from '@agentrig/providers/internal/language-model';
import { type ModelOptions, readModelOptions } from '../rig/model-options.js';
import type { Rig } from '../rig/rig.js';
import { LAYER_OPTION_NAMES } from '../rig/rig-layer.js';

/** What differs between the frameworks. */
interface Binding<Given, Output> {
  /** The model that the application means by `given`. `name` is the argument's. */
  resolve(name: string, given: Given): Model;
  /** What goes around the answering models, outermost first. It includes output repair. */
  outermost(output: Partial<Output> & Pick<Rig, 'onEvent'>): readonly Middleware[];
  /** What goes around the model at one place among those that may answer. */
  aroundEach?(position: number): readonly Middleware[];
}

/** The options that only the first `rigModel` around a model can give it. */
const OWN_OPTION_NAMES = ['repairHistory', ...LAYER_OPTION_NAMES] as const;

/** What a result of `rigModel` is made of. */
interface Parts {
  /** That of the rig which it is behind. */
  readonly gate: object;
  /** The model without its output repair. */
  readonly answering: Model;
  readonly output: object | undefined;
}

const rigged = /* @__PURE__ */ new WeakMap<object, Parts>();

export function riggedModel<Context, Given, Output extends object>(
  rig: Rig<Context>,
  model: Given,
  options: ModelOptions<Given, Output>,
  binding: Binding<Given, Output>,
): Model {
  const setup = readModelOptions('rigModel', rig, options);
  const inner = partsOf(rig, model);
  const unused = inner && OWN_OPTION_NAMES.find((name) => options[name] !== undefined);
  if (unused) {
    throw invalidArgument(
      `This model is already behind this rig, so ${unused} would not apply to it. Pass the model as it was before.`,
    );
  }
  function layered(given: Given, position: number): Model {
    const name = position === 0 ? 'model' : `fallbacks[${position - 1}]`;
    const layer = position === 0 ? setup.firstLayer : setup.backupLayer;
    const middleware = middlewareForHistory(setup.history, {
      retrying: middlewareForLayer(layer, { retries: true }),
      position,
      hasBackup: position < setup.backups.length,
    });
    return wrapModel(binding.resolve(name, given), middleware);
  }
  function candidate(given: Given, position: number): Model {
    const own = binding.aroundEach?.(position) ?? [];
    return wrapModel(partsOf(rig, given)?.answering ?? layered(given, position), ...own);
  }
  const backups = setup.backups.map((given, index) => candidate(given, index + 1));
  const first = candidate(model, 0);
  const answering = setup.fallback
    ? wrapModel(first, middlewareForFallback(setup.fallback, backups))
    : first;
  const output = { ...inner?.output, ...options.output };
  const whole = wrapModel(answering, ...binding.outermost({ ...output, ...setup.repairOptions }));
  rigged.set(whole, { gate: rig.gate, answering, output });
  return whole;
}

/** Whether `rigModel` gave this model, for this rig. */
export function isBehindRig(rig: { readonly gate: object }, model: unknown): boolean {
  return partsOf(rig, model) !== undefined;
}

function partsOf(rig: { readonly gate: object }, model: unknown): Parts | undefined {
  const known = typeof model === 'object' && model ? rigged.get(model) : undefined;
  return known?.gate === rig.gate ? known : undefined;
}
