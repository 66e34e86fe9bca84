import { type ModelLayer, stackLayers } from '../../model-layer.js';
import type { PlannedLayer } from '../chat-plan.js';

/** Outermost first. Metering and tracing are inside retries, so that they see every attempt. */
const ORDER: readonly PlannedLayer['kind'][] = ['retry', 'rig', 'cost', 'trace'];

const NO_LAYER: ModelLayer = {
  call: async (call, send) => send(call.signal),
  async *stream(call, open) {
    yield* await open(call.signal);
  },
};

/** Of two layers with one owner the earlier stays, and of two of a kind it is the inner one. */
export function arrangeLayers(added: readonly PlannedLayer[]): ModelLayer {
  const [outermost = NO_LAYER, ...rest] = added
    .filter((one, position) => added.findIndex(({ owner }) => owner === one.owner) === position)
    .reverse()
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .map(({ layer }) => layer);
  return stackLayers(outermost, ...rest);
}

export function hasRetries(layers: readonly PlannedLayer[]): boolean {
  return layers.some(({ kind }) => kind === 'retry' || kind === 'rig');
}
