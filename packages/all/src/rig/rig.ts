import type { CostTracker } from '@agentrig/cost';
import type { AgenticGate } from '@agentrig/gate';
import type { ModelLayer } from '@agentrig/providers';
import type { TraceLine } from '@agentrig/trace';
import type { RigRuns } from './durable/rig-runs.js';
import type { Replay } from './replay/replay.js';
import type { RigEvent, RigLayerOptions, RigReplayOptions, RunOptions } from './rig-options.js';
import type { RunWork } from './rig-run.js';

/** Retries, budgets, tracing and the gate, set up once and shared by all runs of an application. */
export interface Rig<Context = unknown> {
  /**
   * Gives `work`, and whatever it starts, a trace, a budget, a breaker and a loop guard of its own.
   * It settles as soon as `work` has. If that returns a `Response` or a stream, the run lasts until
   * this has ended, failed or been canceled.
   *
   * @example
   * await rig.run({ id: 'ticket-42', tenant: 'acme', budgetUsd: 0.1 }, () => agent.invoke(input));
   */
  run<Result, Input = unknown>(
    options: RunOptions<Context, Input>,
    work: RunWork<Result, Input>,
  ): Promise<Result>;
  run<Result>(work: RunWork<Result>): Promise<Result>;
  /**
   * Runs `work` against a recorded run, given as its file or as a memory sink's lines. By default no
   * model is called, no tool runs, nothing is spent, and it rejects at the first call that differs.
   * The promise also lists the calls that were made.
   *
   * @example
   * await rig.replay('runs/ticket-42.jsonl', () => agent.invoke(input));
   */
  replay<Result>(
    recording: string | URL | readonly TraceLine[],
    work: RunWork<Result>,
    options?: RigReplayOptions<Context>,
  ): Replay<Result>;
  /**
   * Resolves once every run that has returned has ended, and its spending and trace are written. It
   * never rejects.
   *
   * @example
   * after(() => rig.flush());
   */
  flush(): Promise<void>;
  /**
   * Keeps a job in the run and the span that are current here. A queue or a timer would run it in
   * another tenant's run, or in none.
   *
   * @example
   * await queue.add(rig.bind(() => agent.invoke(input)));
   */
  bind<This, Args extends unknown[], Result>(
    job: (this: This, ...args: Args) => Result,
  ): (this: This, ...args: Args) => Result;
  /** The durable runs in the rig's `state`. */
  readonly runs: RigRuns<Context>;
  /** For a provider's own client: `new OpenAI({ fetch: rig.fetch, maxRetries: 0 })`. */
  readonly fetch: typeof fetch;
  /**
   * As `fetch`, for a client that needs a label, a price or a retry policy of its own.
   *
   * @example
   * new AzureOpenAI({ fetch: rig.fetchWith({ model: 'gpt-4o-mini' }), maxRetries: 0 });
   */
  fetchWith(options: RigLayerOptions): typeof fetch;
  /** A gate whose calls are scoped, traced, recorded and replayed with the current run. */
  readonly gate: AgenticGate<Context | undefined>;
  /** What all runs have spent. */
  readonly cost: CostTracker;
  /** Sends an event to the current run's trace and to the rig's listener. Pass it to `structuredCall`. */
  readonly onEvent: (event: RigEvent) => void;
  /**
   * The rig's retries, budgets, trace and record or replay as one layer, for a stack that has no
   * binding. Build it once: each call finds its own run.
   *
   * @example
   * const layer = rig.layer({ label: 'triage' });
   * const reply = await layer.call(describe(request), (signal) => client.send(request, { signal }));
   */
  layer(options?: RigLayerOptions): ModelLayer;
  /**
   * Says that the tools of these names go through `rig.gate`, before their first call shows it.
   * Their policies then count as matched, and a replay knows that it can keep them from running.
   */
  declareTools(names: Iterable<string>): void;
}
