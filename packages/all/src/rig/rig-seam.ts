import { mustBe } from '@agentrig/internal/arguments';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { RigLayerOptions } from './rig-options.js';

/** What a framework's binding needs of a rig, and an application does not. */
export interface RigSeam {
  /** Retry, budget, trace and record or replay, in that order, for the current run. */
  layer(options: RigLayerOptions): ModelLayer;
  /**
   * Says that tools of these names go through the gate, so that their policies count as matched
   * and a replay knows that it can stop them.
   */
  declareTools(names: Iterable<string>): void;
}

/** Registered, so that a rig made by the CommonJS build works with the ES module's bindings. */
export const SEAM: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.rig.seam.v1');

export function seamOf(rig: unknown): RigSeam {
  const seam = readProperty(rig, SEAM);
  if (!seam) throw mustBe('rig', 'a rig from createRig', rig);
  return seam as RigSeam;
}
