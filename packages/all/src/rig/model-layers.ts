import { estimateTokens } from '@agentrig/cost';
import { costLayer, type MeteringOptions } from '@agentrig/cost/layer';
import { emit } from '@agentrig/internal/emit';
import type { ModelLayer, ModelRequest } from '@agentrig/internal/model-layer';
import { stackLayers } from '@agentrig/internal/stack-layers';
import type { RetryEvent, RetryPolicy } from '@agentrig/retry';
import { retryLayer } from '@agentrig/retry/layer';
import { traceLayer } from '@agentrig/trace/layer';
import type { Run } from './run.js';
import { runLayer } from './run-layer.js';

/** How one model is called. */
export interface ModelSettings {
  readonly retry: RetryPolicy;
  readonly metering: MeteringOptions;
  readonly guardedTools: ReadonlySet<string>;
  report(event: RetryEvent, run: Run): void;
}

/** Follows the recorded attempts without waiting, and leaves the shared throttle alone. */
const REPLAYING: RetryPolicy = { throttle: undefined, sleep: () => {} };

/** The one order of layers. Metering is inside retrying so that it sees every billed attempt. */
export function modelLayers(run: Run, request: ModelRequest, settings: ModelSettings): ModelLayer {
  const { retry, metering, guardedTools } = settings;
  const policy: RetryPolicy = {
    estimatedTokens: retry.throttle && tokensOf(request, metering),
    ...retry,
    ...(run.isReplay && REPLAYING),
    onEvent(event) {
      settings.report(event, run);
      emit(retry.onEvent, event);
    },
  };
  return stackLayers(
    runLayer(run, guardedTools),
    retryLayer(policy),
    ...(run.isReplay ? [] : [costLayer(run.cost, metering)]),
    traceLayer(run.tracer, { label: metering.label, tape: run.tape }),
  );
}

function tokensOf(
  { messages, specs, maxOutputTokens = 0 }: ModelRequest,
  options: MeteringOptions,
): number {
  return estimateTokens([...messages, ...specs], options) + maxOutputTokens;
}
