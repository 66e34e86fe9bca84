// A graph that goes on from a checkpoint does not make the calls from before that checkpoint again.

import type { CallDescription } from './entries.js';

/** An equal call at another step of the same graph is another call, with an outcome of its own. */
export function isSameTask(past: CallDescription, call: CallDescription): boolean {
  const [then, now] = [past.place, call.place];
  if (!then || !now) return true;
  if (then.thread !== now.thread || then.graph !== now.graph) return past.id === call.id;
  return then.step === now.step && then.task === now.task;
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
