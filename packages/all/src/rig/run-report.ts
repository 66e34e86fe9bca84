// What a run tells its listener and its span of how it went.

import type { CostTracker } from '@agentrig/cost';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import { RunCanceledError, RunPausedError } from '@agentrig/trace';
import type { RunEnding } from './lifetime/lifetime.js';
import type { RigEvent } from './rig-options.js';

type Finished = Extract<RigEvent, { type: 'run.finished' }>;

interface ReportedRun {
  readonly isReplay: boolean;
  readonly outer?: { readonly id: string } | undefined;
  readonly durable?: { readonly stored: { readonly attempts: number } } | undefined;
  report(event: RigEvent): void;
}

const PICO_PER_USD = 1e12;

/** One attempt of a run. The copies of a run share it. */
export class RunReport {
  readonly #outer: RunReport | undefined;
  readonly #cost: CostTracker;
  readonly #unknownOutcomes = new Set<string>();
  /** The inner runs that have yet to report their cost, and what the others have reported. */
  readonly #open = new Set<RunReport>();
  #innerUsd = 0;
  /** What earlier attempts spent. */
  #carriedUsd = 0;
  #startedAt = 0;

  constructor(cost: CostTracker, outer: RunReport | undefined) {
    this.#cost = cost;
    this.#outer = outer;
  }

  /** The tools with a call, in this run or in one inside it, that may or may not have had its effect. */
  get unknownOutcomes(): string[] {
    return [...this.#unknownOutcomes];
  }

  noteUnknownOutcome(toolName: string): void {
    this.#unknownOutcomes.add(toolName);
    this.#outer?.noteUnknownOutcome(toolName);
  }

  start(run: ReportedRun): void {
    this.#carriedUsd = this.#cost.totalCostUsd;
    this.#startedAt = performance.now();
    if (this.#outer) this.#outer.#open.add(this);
    if (!run.isReplay) run.report({ type: 'run.started', ...placeOf(run) });
  }

  finish(run: ReportedRun, ending: RunEnding): void {
    const totalUsd = this.#spentUsd();
    const innerUsd = [...this.#open].reduce(
      (sum, inner) => sum + inner.#spentUsd(),
      this.#innerUsd,
    );
    if (this.#outer) {
      this.#outer.#open.delete(this);
      this.#outer.#innerUsd += totalUsd;
    }
    if (run.isReplay) return;
    const status = statusOf(ending);
    run.report({
      type: 'run.finished',
      ...placeOf(run),
      status,
      ...(status === 'failed' && 'error' in ending && { errorType: errorTypeOf(ending.error) }),
      durationMs: Math.round(performance.now() - this.#startedAt),
      costUsd: rounded(totalUsd - innerUsd),
      totalCostUsd: rounded(totalUsd),
      unknownOutcomes: this.unknownOutcomes,
    });
  }

  #spentUsd(): number {
    return this.#cost.totalCostUsd - this.#carriedUsd;
  }
}

function placeOf({ outer, durable }: ReportedRun): Pick<Finished, 'outerRunId' | 'attempt'> {
  return { ...(outer && { outerRunId: outer.id }), attempt: durable?.stored.attempts ?? 1 };
}

/** As `agentrig runs` reads it from the run's span. */
export function statusOf(ending: RunEnding): Finished['status'] {
  if (ending.status === 'ok') return 'done';
  if (RunPausedError.find(ending.error) || isControlFlow(ending.error)) return 'paused';
  return RunCanceledError.find(ending.error) ? 'canceled' : 'failed';
}

/** Never the message, which may quote a prompt. */
function errorTypeOf(error: unknown): string {
  const names = [readProperty(error, 'code'), readProperty(error, 'name')];
  return names.find((name) => typeof name === 'string') ?? 'Error';
}

/** A difference of sums has noise below the unit that costs are counted in. */
function rounded(usd: number): number {
  return Math.max(0, Math.round(usd * PICO_PER_USD) / PICO_PER_USD);
}
