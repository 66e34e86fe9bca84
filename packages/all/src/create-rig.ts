import { checkOptionNames } from '@agentrig/internal/arguments';
import { bindToContext } from '@agentrig/internal/capture-context';
import type { ModelLayer } from '@agentrig/providers';
import { layeredFetch } from '@agentrig/providers/internal';
import { checkRigOptions, checkWork, readToolNames } from './rig/check-options.js';
import { durableRuns } from './rig/durable/durable-runs.js';
import { durableStateOf } from './rig/durable/open-run.js';
import { GuardGaps } from './rig/guard-gaps.js';
import type { Rig } from './rig/rig.js';
import { LAYER_OPTION_NAMES, modelSettings, rigLayer } from './rig/rig-layer.js';
import type { RigLayerOptions, RigOptions, RunOptions } from './rig/rig-options.js';
import { RIG_PARTS } from './rig/rig-parts.js';
import type { RunWork } from './rig/rig-run.js';
import { RigTools } from './rig/rig-tools.js';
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
export function createRig(options: RigOptions = {}): Rig {
  checkRigOptions(options);
  const runs: Runs = new Runs(options, () => ({ tools, fetch: rigFetch }));
  const store = options.gate?.store ?? options.state?.gate;
  const tools: RigTools = new RigTools(runs, { ...options.gate, store }, options);

  function layer(owner: string, own: RigLayerOptions): ModelLayer {
    checkOptionNames(owner, own, LAYER_OPTION_NAMES);
    return rigLayer(runs, tools.watch, modelSettings(options, own));
  }

  function fetchWith(own: RigLayerOptions): typeof fetch {
    return layeredFetch(layer('rig.fetchWith', own), { fetch: options.fetch });
  }

  const rigFetch = fetchWith({});

  return {
    run: <Result>(first: RunOptions | RunWork<Result>, work?: RunWork<Result>) =>
      runs.run(first, work),
    replay: <Result, Input>(
      recording: Parameters<Rig['replay']>[0],
      work: RunWork<Result, Input>,
      replayOptions = {},
    ) => runs.replay(recording, work as RunWork<Result>, replayOptions),
    runs: durableRuns({
      store: () => durableStateOf(options, 'rig.runs').journal,
      isReplay: () => runs.active?.isReplay === true,
      resume: (...run) => runs.recover(...run),
      trackRecovery: (recovery) => runs.trackRecovery(recovery),
      report: (event) => runs.report(event),
      isUnresolved: (wait) => tools.isUnresolved(wait),
      eraseTenant: (tenant) => tools.eraseTenant(tenant),
      releaseKeys: (run) => tools.releaseKeys(run),
    }),
    flush: () => runs.flush(),
    bind(job) {
      checkWork(job);
      return bindToContext(job);
    },
    fetch: rigFetch,
    fetchWith,
    gate: tools.gate,
    cost: runs.cost,
    onEvent: (event) => runs.current.report(event),
    layer: (own = {}) => layer('rig.layer', own),
    declareTools: (names) => tools.declare(readToolNames(names)),
    ...RIG_PARTS.with({ retry: options.retry, runs, gaps: new GuardGaps(runs, options) }),
  };
}
