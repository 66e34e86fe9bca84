import type { CostTracker } from '@agentrig/cost';
import type { AgenticGate } from '@agentrig/gate';
import type { Tracer } from '@agentrig/trace';

/** What a run's callback is given. */
export interface RigRun<Input = unknown> {
  /** The `id` option, or a random id. */
  readonly id: string;
  /** The `tenant` option. */
  readonly tenant: string | undefined;
  /** The `input` option or, in a resumed run, the stored input. */
  readonly input: Input;
  /**
   * Whether this durable run has had an earlier attempt. If so, continue a LangGraph graph that has
   * a checkpointer with `invoke(null)`. If the crash came before the first checkpoint, the rig
   * calls the callback once more with this set to `false`.
   *
   * A thread that earlier runs have used always has a checkpoint. There, give your message an `id`,
   * and pass `null` only if `getState` shows that message.
   */
  readonly isResumed: boolean;
  /**
   * Runs `work` and saves its result, which a resumed run or a replay gets again. Use it for
   * clocks, ids and outside data. A step that a crash interrupts runs again, so put side effects in
   * tools.
   *
   * @example
   * const today = await run.step('today', () => new Date());
   */
  step<Result>(name: string, work: () => Result | PromiseLike<Result>): Promise<Result>;
  /** The run's scope in the gate, for `resetCircuit`. */
  readonly scope: string;
  /** The file that the trace goes to, if the rig's `trace` has a path. */
  readonly traceFile: string | undefined;
  /** What this run has spent, and what is left of its `budgetUsd`. */
  readonly cost: CostTracker;
  /** For spans and events of your own. */
  readonly tracer: Tracer;
  /**
   * Like `rig.fetch`, but its calls belong to this run even if a client's queue sends them.
   *
   * @example
   * new OpenAI({ fetch: run.fetch, maxRetries: 0 });
   */
  readonly fetch: typeof fetch;
  /** Like `rig.gate`, but its calls belong to this run wherever they are made. */
  readonly gate: AgenticGate;
  /**
   * Keeps the run from ending until `work` has settled, without delaying `rig.run`. If it rejects,
   * the run has failed.
   *
   * @example
   * run.waitUntil(result.consumeStream());
   */
  waitUntil(work: PromiseLike<unknown>): void;
}

/** The callback of `rig.run` and `rig.replay`. */
export type RunWork<Result, Input = unknown> = (run: RigRun<Input>) => Result | PromiseLike<Result>;
