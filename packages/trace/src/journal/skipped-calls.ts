// A graph that goes on from a checkpoint does not make the calls from before that checkpoint again.

import type { CheckpointPlace } from '@agentrig/internal/checkpoint-place';
import type { CallDescription } from './entries.js';
import type { PastCall } from './history.js';

/**
 * The calls that a checkpoint holds, which shows when `call` starts from one that an earlier attempt
 * had reached. A later call that equals one of them is a new one.
 */
export function callsBefore({ place }: CallDescription, calls: readonly PastCall[]): PastCall[] {
  if (place?.checkpoint === undefined) return [];
  const inThread = calls.filter(({ description }) => description.place?.thread === place.thread);
  const isHere = ({ description }: PastCall): boolean =>
    description.place?.checkpoint === place.checkpoint;
  const here = inThread.find(isHere);
  return inThread.filter(
    (call) => call.attempt === here?.attempt && call.madeAt < here.madeAt && !isHere(call),
  );
}

/**
 * An equal call at another step of the same graph is another call, with an outcome of its own.
 * `reached` has the checkpoints that the present attempt has made calls from.
 */
export function isSameTask(
  past: CallDescription,
  call: CallDescription,
  reached: ReadonlySet<string | undefined>,
): boolean {
  const [then, now] = [past.place, call.place];
  if (!then || !now) return true;
  if (then.thread === now.thread && then.graph === now.graph) {
    return then.step === now.step && then.task === now.task;
  }
  if (past.id !== call.id) return false;
  // A subgraph has a new name only if a checkpoint that it started from was lost.
  if (then.checkpoint === undefined || !reached.has(then.checkpoint)) return true;
  return then.checkpoint === now.checkpoint && outermostTask(then) === outermostTask(now);
}

function outermostTask({ graph }: CheckpointPlace): string | undefined {
  return graph.split('|')[0];
}

/** Whether a run that makes `call` may never make `past`, although its code is the same. */
export function isSkippedBy(
  call: CallDescription,
  past: CallDescription,
  knownThreads: ReadonlySet<string>,
): boolean {
  const [then, now] = [past.place, call.place];
  if (!then) return false;
  if (!now) return true;
  const isSamePosition = then.step === now.step && then.task === now.task;
  // A thread that has a new id on each attempt starts from the top.
  if (then.thread !== now.thread) return knownThreads.has(now.thread) || !isSamePosition;
  return then.graph !== now.graph || (then.step <= now.step && !isSamePosition);
}
