// A durable run's journal has only the calls of its own rig. Those of another rig, which may belong to
// another copy of this package, would be made again on each resume.

import { asyncVariable } from '@agentrig/internal/async-context';
import { JournalError } from '@agentrig/trace';
import type { CallScope } from '@agentrig/trace/internal';
import { isInsideModelCall } from '../nested-calls.js';

/** A run, or the inside of one of its tools or steps. */
interface RunPart {
  readonly durable?: object | undefined;
  readonly callScope?: CallScope | undefined;
  readonly progress: { readonly hasEnded: boolean };
}

/** Throws if the durable run around the calling code cannot let another rig make a call here. */
const refusals = /* @__PURE__ */ asyncVariable<() => void>('agentrig.durable-run.v1');

/** Runs `work` as a part of `run`, where other rigs can find that. */
export function amongOtherRigs<Result>(run: RunPart, work: () => Result): Result {
  return run.durable ? refusals.setTo(() => refuseOtherRig(run))(work) : work();
}

/** For a call that no journal of its own rig keeps. */
export function checkDurableRunAround(): void {
  refusals.get()?.();
}

/** A tool, a step or a model call is served whole, whatever it has called. */
function refuseOtherRig({ callScope, progress }: RunPart): void {
  if (!callScope || callScope.parent || progress.hasEnded || isInsideModelCall()) return;
  const message = `A model or a tool of another rig was called in durable run '${callScope.journal.stored.id}', which cannot save that call in its journal. Use the run's own rig, or make the call inside run.step.`;
  callScope.stop(new JournalError('other_rig', message));
}
