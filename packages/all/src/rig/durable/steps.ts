// What a run's own code journals: its steps and its charges.

import type { ChargeOptions, CostTracker } from '@agentrig/cost';
import { mustBe } from '@agentrig/internal/arguments';
import { checkpointPlace } from '@agentrig/providers/internal';
import { type CallScope, journaledCall } from '@agentrig/trace/internal';
import { admitCall, type Run } from '../run.js';

/** Calls `work` as the inside of one of the run's calls. */
type Enter = <Result>(work: () => Promise<Result>, callScope?: CallScope) => Promise<Result>;

/** Runs `work` once for a durable run. A recording keeps its result too. */
export async function runStep<Result>(
  run: Run,
  name: string,
  work: () => Result | PromiseLike<Result>,
  enter: Enter,
): Promise<Result> {
  if (typeof name !== 'string' || name === '')
    throw mustBe("A step's name", 'a non-empty string', name);
  if (typeof work !== 'function') throw mustBe("A step's work", 'a function', work);
  admitCall(run);
  const { callScope, tape, tracer } = run;
  const step = { kind: 'step', name, input: null };
  const live = (inside?: CallScope): Promise<Result> => enter(async () => work(), inside);
  const journaled = (): Promise<Result> =>
    callScope
      ? journaledCall(callScope, { ...step, place: checkpointPlace() }, async ({ inside }) => {
          await callScope.journal.confirmOwner();
          return live(inside);
        })
      : live();
  return tracer.span('step', { step: name }, () => tape?.call(step, journaled) ?? journaled());
}

/**
 * A resumed callback reaches its charges again, and they must count once. One inside a tool or a
 * step is reached only when that really runs, and so always counts. So does one after the run's end.
 */
export function chargeOnce(cost: CostTracker, currentRun: () => Run | undefined): void {
  const charge = cost.charge.bind(cost);
  cost.charge = async (input: ChargeOptions) => {
    const { callScope: scope, progress } = currentRun() ?? {};
    if (!scope || scope.parent || progress?.hasEnded) return charge(input);
    const call = { kind: 'charge', name: '', input, isOptional: true, place: checkpointPlace() };
    return journaledCall(scope, call, () => charge(input));
  };
}
