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
   * Runs `work` with its own trace, budget, circuit breakers and loop guard, and settles as `work`
   * does. A failure to write the trace or the spending is an event, and does not fail the run.
   *
   * If `work` returns a `Response`, a web or Node stream, an async iterable or the result of
   * `streamText`, the promise resolves at once and the run lasts until that stream ends. A stream
   * that is canceled, or that nobody reads for 60 seconds, ends the run as aborted. If a returned
   * UI message stream fails, it ends with an error part and `[DONE]`.
   *
   * A run inside another inherits its `tenant` and `context`, writes to its trace, and is subject
   * to its budgets and signal. A run that starts after the outer one has ended is independent.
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
   * Runs `work` against a recorded run, given as its file or as a memory sink's lines. By default
   * it calls no model, runs no tool, spends nothing and writes no trace, and it rejects at the
   * first call that differs. The promise also lists the calls that were made.
   *
   * Recorded failures happen again without their waits, so keep `retry` as it was. If `work` uses a
   * second rig, that rig's calls are blocked too, but they are not in the recording. Your own code
   * really runs, but cannot change the rig's stores: `gate.resolveOnce` and `gate.resetCircuit` act
   * on a throwaway store, and the methods of `runs` that change a run throw.
   *
   * `run.input` is the recorded input, so `work` can be the callback that you give `rig.run`.
   *
   * Each attempt of a durable run has a whole recording. A paused attempt pauses again, and a killed
   * one replays as far as it got.
   *
   * @example
   * await rig.replay('runs/ticket-42.jsonl', () => agent.invoke(input));
   */
  replay<Result, Input = unknown>(
    recording: string | URL | readonly TraceLine[],
    work: RunWork<Result, Input>,
    options?: RigReplayOptions<Context>,
  ): Replay<Result>;
  /**
   * Resolves once every run that has already returned has ended, and its spending and trace are
   * written. It waits only 3 seconds for a returned stream that nobody has begun to read. It never
   * rejects. Outside a run, it also waits for each call of `rig.runs.recover` that is under way.
   *
   * @example
   * after(() => rig.flush());
   */
  flush(): Promise<void>;
  /**
   * Ties a job to the current run and span. Without this, a queue or a timer may run the job in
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
   * Like `fetch`, for a client that needs its own label, price or retry policy.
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
   * Tells the rig in advance that these tools go through `rig.gate`. Their policies then count as
   * matched, and a strict rig, a durable run and a replay accept them as guarded.
   */
  declareTools(names: Iterable<string>): void;
}
