import { CostTracker } from '@agentrig/cost';
import { costLayer } from '@agentrig/cost/layer';
import { emit } from '@agentrig/internal/emit';
import type { ModelLayer } from '@agentrig/internal/model-layer';
import { layeredFetch } from '@agentrig/providers/http';
import { retryLayer } from '@agentrig/retry/layer';
import { checkRigOptions } from './rig/check-rig-options.js';
import { type ModelSettings, modelLayers } from './rig/model-layers.js';
import { newReporter } from './rig/reporter.js';
import type { Rig, RunWork } from './rig/rig.js';
import { RigGate } from './rig/rig-gate.js';
import type { RigEvent, RigLayerOptions, RigOptions, RunOptions } from './rig/rig-options.js';
import { runToolCall } from './rig/run-tool-call.js';
import { Runs } from './rig/runs.js';

/** Long enough for a model that reasons in silence, since a stalled stream would hang for ever. */
const STALL_MS = 300_000;
const MAX_REPEATS = 3;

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
export function createRig(options: RigOptions = {}): Rig {
  checkRigOptions(options);
  const { budgetUsd, budgets, warnAt, prices } = options;
  const cost = new CostTracker({ budgetUsd, budgets, warnAt, prices });
  const report = newReporter(options.onEvent);
  const runs = new Runs({ ...options, cost, report, onReturn: reportUnmatchedPolicies });
  const onEvent = (event: RigEvent): void => report(event, runs.current);
  const guardedTools = new Set<string>();
  const reportedPolicies = new Set<string>();

  const gate: RigGate = new RigGate(
    {
      ...options.gate,
      maxRepeats: options.gate?.maxRepeats ?? MAX_REPEATS,
      onEvent(event) {
        onEvent(event);
        emit(options.gate?.onEvent, event);
      },
    },
    {
      onTool: (name) => guardedTools.add(name),
      around(toolCall, call, gated) {
        reportUnmatchedPolicies();
        return runToolCall(
          runs.current,
          toolCall,
          { ...call, scope: call.scope ?? scope() },
          gated,
        );
      },
    },
  );

  /** Outside a run, calls may be anyone's, so they share no counts unless that was asked for. */
  function scope(): string | undefined {
    if (runs.active) return runs.active.scope;
    return options.gate?.maxRepeats === undefined ? crypto.randomUUID() : undefined;
  }

  function reportUnmatchedPolicies(): void {
    for (const toolName of gate.unmatchedPolicies([...guardedTools, ...reportedPolicies])) {
      reportedPolicies.add(toolName);
      onEvent({ type: 'rig.unmatched_policy', toolName });
    }
  }

  function layer({ retry: ownRetry, ...ownMetering }: RigLayerOptions = {}): ModelLayer {
    const retry = { stallMs: STALL_MS, ...options.retry, ...ownRetry };
    const metering = { ...options.metering, ...ownMetering };
    const settings: ModelSettings = { retry, metering, guardedTools, report };
    // Built once now, so that a bad option is refused here and not at the first call.
    retryLayer(retry);
    costLayer(cost, metering);
    return {
      call: (call, send) => modelLayers(runs.current, call, settings).call(call, send),
      stream: (call, open) => modelLayers(runs.current, call, settings).stream(call, open),
    };
  }

  return {
    run: <Result>(first: RunOptions | RunWork<Result>, work?: RunWork<Result>) =>
      typeof first === 'function' ? runs.run({}, first) : runs.run(first, work),
    replay: (recording, work, replayOptions = {}) => runs.replay(recording, work, replayOptions),
    fetch: layeredFetch(layer(), { fetch: options.fetch }),
    gate,
    cost,
    onEvent,
    layer,
    declareTools(names) {
      for (const name of names) guardedTools.add(name);
    },
  };
}
