// The rig as one layer: which layers go around a model call, in what order, and with what options.

import type { MeteringOptions } from '@agentrig/cost';
import { costLayer, METERING_OPTION_NAMES, promptEstimator } from '@agentrig/cost/internal';
import { checkOptionGroup } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import {
  type ModelCall,
  type ModelLayer,
  type ModelOutcome,
  type ModelRequest,
  type ModelStream,
  stackLayers,
} from '@agentrig/internal/model-layer';
import { RULES_VERSION } from '@agentrig/internal/rules-version';
import { checkpointPlace } from '@agentrig/providers/internal';
import type { RetryPolicy } from '@agentrig/retry';
import { retryLayer } from '@agentrig/retry/internal';
import { Tracer } from '@agentrig/trace';
import { journalLayer, reservationLayer, traceLayer } from '@agentrig/trace/internal';
import { oncePerRig } from './nested-calls.js';
import { offTheRecord } from './new-run.js';
import type { RigLayerOptions, RigOptions } from './rig-options.js';
import type { Run } from './run.js';
import { recordingRefusals, runLayer } from './run-layer.js';
import type { Runs } from './runs.js';
import type { ToolWatch } from './unguarded/tool-watch.js';

/** How one model is called. */
interface ModelSettings {
  readonly retry: RetryPolicy;
  readonly metering: MeteringOptions;
}

export const LAYER_OPTION_NAMES: readonly (keyof RigLayerOptions)[] = [
  'retry',
  ...METERING_OPTION_NAMES,
];

/** Long enough for a model that reasons in silence, since a stalled stream would hang for ever. */
const STALL_MS = 300_000;

/** Follows the recorded attempts without waiting, and leaves the shared throttle alone. */
const REPLAYING: RetryPolicy = { throttle: undefined, sleep: () => {} };

/** A layer that finds each call's run, and puts that run's layers around the call. */
export function rigLayer(runs: Runs, tools: ToolWatch, settings: ModelSettings): ModelLayer {
  const { retry, metering } = settings;
  // Built once now, so that a bad option is refused here and not at the first call.
  retryLayer(retry);
  costLayer(runs.cost, metering);

  /** Outermost first. Metering is inside retrying so that it sees every billed attempt. */
  function layersFor(request: ModelRequest): ModelLayer {
    // A replay serves the attempt that a nested call is made in, and so never makes that call.
    const run = request.isNested ? offTheRecord(runs.current) : runs.current;
    const isSent = run.liveParts?.sends(request, run.tape !== undefined, retry) ?? !run.isReplay;
    const estimate = promptEstimator(metering, runs.estimatesOf(run));
    const needsTokens = retry.throttle && isSent && retry.estimatedTokens === undefined;
    const estimatedTokens = needsTokens
      ? estimate(request) + Math.max(0, request.maxOutputTokens ?? 0)
      : retry.estimatedTokens;
    return stackLayers(
      runLayer(run, tools),
      ...journalLayerFor(run, retry),
      retryLayer(retryPolicyFor(run, { ...retry, estimatedTokens, ...(!isSent && REPLAYING) })),
      ...(isSent ? [recordingRefusals(costLayer(run.cost, metering, estimate), run.tape)] : []),
      ...(run.durable ? [reservationLayer(run.durable)] : []),
      traceLayer(run.tracer, { label: metering.label, tape: run.tape }),
    );
  }

  return {
    ...oncePerRig(runs, {
      call: (call, send) => layersFor(call).call(callReadOnce(call), send),
      stream: (call, open) => layersFor(call).stream(streamReadOnce(call), open),
    }),
    handling() {
      const { tape, isReplay, liveParts, durable } = runs.current;
      return {
        rulesVersion: tape?.rulesVersion ?? RULES_VERSION,
        hasTape: (tape ?? durable) !== undefined,
        isReplay: isReplay && tape !== undefined && !liveParts?.hasLiveModel,
      };
    },
  };
}

/** A model's own options over the rig's. */
export function modelSettings(rig: RigOptions, own: RigLayerOptions): ModelSettings {
  const { retry: ownRetry = {}, ...ownMetering } = own;
  checkOptionGroup('retry', ownRetry);
  const { stallMs = STALL_MS, ...merged } = { ...rig.retry, ...givenIn(ownRetry) };
  // A throttle serves one model, so `throttle: undefined` is how a backup does without the rig's.
  const { throttle } = { ...rig.retry, ...ownRetry };
  const retry = { ...merged, stallMs, throttle };
  const metering = { strict: rig.strict, ...givenIn(rig.metering ?? {}), ...givenIn(ownMetering) };
  return { retry, metering };
}

function journalLayerFor(run: Run, { safeHostedTools }: RetryPolicy): ModelLayer[] {
  const { callScope, tape, progress } = run;
  if (!callScope) return [];
  const layer = journalLayer(callScope, {
    place: checkpointPlace(),
    safeHostedTools,
    // A served call makes no request, so it has no span, but a replay of this attempt needs it.
    aroundServed: traceLayer(new Tracer([]), { tape }),
    onModelCall(number) {
      progress.turn = `${run.scope} ${number}`;
    },
  });
  return [layer];
}

function retryPolicyFor(run: Run, retry: RetryPolicy): RetryPolicy {
  return {
    ...retry,
    onEvent(event) {
      run.report(event);
      emit(retry.onEvent, event);
    },
  };
}

/** An option that is `undefined` was not given, and must not take a limit of the rig's away. */
function givenIn<Options extends object>(options: Options): Partial<Options> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Partial<Options>;
}

// The trace, the meter and the run each ask for an attempt's outcome, one right after the other.

function callReadOnce<Reply>(call: ModelCall<Reply>): ModelCall<Reply> {
  let latest: { reply: Reply; outcome: ModelOutcome } | undefined;
  return {
    ...call,
    outcomeOf(reply) {
      if (!latest || latest.reply !== reply) latest = { reply, outcome: call.outcomeOf(reply) };
      return latest.outcome;
    },
  };
}

function streamReadOnce<Chunk>(call: ModelStream<Chunk>): ModelStream<Chunk> {
  let latest: { count: number; last: Chunk | undefined; outcome: ModelOutcome } | undefined;
  return {
    ...call,
    outcomeOf(chunks) {
      const [count, last] = [chunks.length, chunks.at(-1)];
      if (latest?.count !== count || latest.last !== last) {
        latest = { count, last, outcome: call.outcomeOf(chunks) };
      }
      return latest.outcome;
    },
  };
}
