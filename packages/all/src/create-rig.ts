import { costLayer } from '@agentrig/cost/internal';
import { type ModelLayer, type ModelRequest, stackLayers } from '@agentrig/internal/model-layer';
import { layeredFetch } from '@agentrig/providers/internal';
import { retryLayer } from '@agentrig/retry/internal';
import { traceLayer } from '@agentrig/trace/internal';
import { checkRigOptions } from './rig/check-rig-options.js';
import { type ModelSettings, modelSettings, retryPolicyFor } from './rig/model-settings.js';
import { callReadOnce, streamReadOnce } from './rig/read-outcome-once.js';
import { recordingRefusals } from './rig/recording-refusals.js';
import type { Rig, RunWork } from './rig/rig.js';
import type { RigLayerOptions, RigOptions, RunOptions } from './rig/rig-options.js';
import { type RigSeam, SEAM } from './rig/rig-seam.js';
import { RigTools } from './rig/rig-tools.js';
import type { Run } from './rig/run.js';
import { runLayer } from './rig/run-layer.js';
import { Runs } from './rig/runs.js';

/**
 * Sets up retries, budgets, tracing and the gate for an application, once.
 *
 * @example
 * const rig = createRig({
 *   budgetUsd: 5,
 *   trace: 'runs',
 *   gate: { tools: { refund: { once: (args) => args.orderId } } },
 * });
 * const openai = new OpenAI({ fetch: rig.fetch, maxRetries: 0 });
 * await rig.run({ id: 'ticket-42' }, () => agent(openai));
 */
export function createRig<Context = unknown>(options?: RigOptions<Context>): Rig<Context>;
export function createRig(options: RigOptions = {}): Rig & { readonly [SEAM]: RigSeam } {
  checkRigOptions(options);
  const runs: Runs = new Runs(options, (run) => tools.endRun(run));
  const tools = new RigTools(runs, options.gate);

  /** The one order of layers. Metering is inside retrying so that it sees every billed attempt. */
  function layersFor(run: Run, request: ModelRequest, settings: ModelSettings): ModelLayer {
    const { metering } = settings;
    return stackLayers(
      runLayer(run, tools.names),
      retryLayer(retryPolicyFor(run, request, settings)),
      ...(run.isReplay ? [] : [recordingRefusals(costLayer(run.cost, metering), run.tape)]),
      traceLayer(run.tracer, { label: metering.label, tape: run.tape }),
    );
  }

  function layer(own: RigLayerOptions): ModelLayer {
    const settings = modelSettings(options, own, runs.cost);
    return {
      call: (call, send) => layersFor(runs.current, call, settings).call(callReadOnce(call), send),
      stream: (call, open) =>
        layersFor(runs.current, call, settings).stream(streamReadOnce(call), open),
    };
  }

  function fetchWith(own: RigLayerOptions): typeof fetch {
    return layeredFetch(layer(own), { fetch: options.fetch });
  }

  return {
    run: <Result>(first: RunOptions | RunWork<Result>, work?: RunWork<Result>) =>
      runs.run(first, work),
    replay: (recording, work, replayOptions = {}) => runs.replay(recording, work, replayOptions),
    fetch: fetchWith({}),
    fetchWith,
    gate: tools.gate,
    cost: runs.cost,
    onEvent: (event) => runs.current.report(event),
    [SEAM]: { layer, declareTools: (names) => tools.declare(names) },
  };
}
