// The order of the pieces around a framework's chat model, and what wrapping it twice does.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { HistoryPolicy } from '@agentrig/internal/history-policy';
import type { ModelFallback } from '@agentrig/internal/model-fallback';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { isObject } from '@agentrig/internal/unknown-values';
import { type ModelOptions, readModelOptions } from './model-options.js';
import type { Rig } from './rig.js';
import { LAYER_OPTION_NAMES } from './rig-layer.js';

/** What goes around one model, and where it stands among those that may answer. */
interface ModelLayers {
  readonly layer: ModelLayer;
  readonly history: HistoryPolicy;
  readonly position: number;
  readonly hasBackup: boolean;
}

/** What a rigged model is made of. */
interface Parts<Answering, Output> {
  /** That of the rig which it is behind. */
  readonly gate: object;
  /** The model without its output repair. */
  readonly answering: Answering;
  readonly output: Partial<Output>;
}

/** How one stack puts each piece around a model. */
export interface ModelPieces<Given, Answering, Rigged, Output> {
  /** The stack's rigged models so far. */
  readonly known: WeakMap<object, Parts<Answering, Output>>;
  /** `argument` names the model in a message about a wrong one. */
  layered(argument: string, model: Given, layers: ModelLayers): Answering;
  withFallback(first: Answering, backups: Answering[], fallback: ModelFallback): Answering;
  repaired(model: Answering, options: Partial<Output> & Pick<Rig, 'onEvent'>): Rigged;
}

/** The options that only the first `rigModel` around a model can give it. */
const OWN_OPTION_NAMES = ['repairHistory', ...LAYER_OPTION_NAMES] as const;

/** A model that is behind this rig already keeps the retries and metering that it has. */
export function composeModel<Given, Answering, Rigged extends object, Output extends object>(
  rig: Pick<Rig, 'layer' | 'onEvent'> & { readonly gate: object },
  model: Given,
  options: ModelOptions<Given, Output>,
  pieces: ModelPieces<Given, Answering, Rigged, Output>,
): Rigged {
  const setup = readModelOptions('rigModel', rig, options);

  function behindThisRig(given: Given): Parts<Answering, Output> | undefined {
    const known = isObject(given) ? pieces.known.get(given) : undefined;
    return known?.gate === rig.gate ? known : undefined;
  }

  function layered(argument: string, given: Given, position: number): Answering {
    const layer = position === 0 ? setup.firstLayer : setup.backupLayer;
    const hasBackup = position < setup.backups.length;
    return (
      behindThisRig(given)?.answering ??
      pieces.layered(argument, given, { layer, history: setup.history, position, hasBackup })
    );
  }

  const inner = behindThisRig(model);
  const unused = inner && OWN_OPTION_NAMES.find((name) => options[name] !== undefined);
  if (unused) {
    throw invalidArgument(
      `This model is already behind this rig, so ${unused} would not apply to it. Pass the original, unwrapped model.`,
    );
  }
  const first = layered('model', model, 0);
  const backups = setup.backups.map((one, index) => layered(`fallbacks[${index}]`, one, index + 1));
  const answering = setup.fallback ? pieces.withFallback(first, backups, setup.fallback) : first;
  const output: Partial<Output> = Object.assign({}, inner?.output, options.output);
  const rigged = pieces.repaired(answering, { ...output, ...setup.repairOptions });
  pieces.known.set(rigged, { gate: rig.gate, answering, output });
  return rigged;
}
