import type { CostTracker } from '@agentrig/cost';
import type { AgenticGate } from '@agentrig/gate';
import type { Tracer } from '@agentrig/trace';

/** What a run's callback is given. */
export interface RigRun<Input = unknown> {
  /** The option of the same name, or a random id. */
  readonly id: string;
  /** The option of the same name. */
  readonly tenant: string | undefined;
  /** The option of the same name or, in a resumed run, the stored one. */
  readonly input: Input;
  /**
   * Whether this durable run has had an earlier attempt. A graph with a checkpointer then goes on
   * with `invoke(null)`. If it has no checkpoint yet, the callback is called again, and this is `false`.
   */
  readonly isResumed: boolean;
  /**
   * Gives the same result on every attempt of a durable run, and in a replay. Use it for clocks, ids
   * and outside data. A step that a crash cuts short runs again, so a side effect belongs in a tool.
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
   * As `rig.fetch`, but its calls are this run's even if a client's queue sends them.
   *
   * @example
   * new OpenAI({ fetch: run.fetch, maxRetries: 0 });
   */
  readonly fetch: typeof fetch;
  /** As `rig.gate`, with the same tools and policies, but its calls are this run's wherever they are made. */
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
