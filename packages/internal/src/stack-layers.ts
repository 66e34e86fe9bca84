import type { ModelLayer } from './model-layer.js';

/** One layer made of several, outermost first. Descriptions are copied, so they must be plain objects. */
export function stackLayers(outermost: ModelLayer, ...rest: ModelLayer[]): ModelLayer {
  return rest.reduce(
    (outer, inner) => ({
      call: (call, send) =>
        outer.call(call, (signal, costOf = call.costOf) =>
          inner.call({ ...call, signal, costOf }, send),
        ),
      stream: (call, open) =>
        outer.stream(call, (signal, costOf = call.costOf) =>
          inner.stream({ ...call, signal, costOf }, open),
        ),
    }),
    outermost,
  );
}
