import type { AsyncLocalStorage } from 'node:async_hooks';
import { invalidArgument } from '@agentrig/internal/arguments';
import type { Run } from './run.js';

interface Frame {
  readonly runs: ReadonlyMap<object, Run>;
  /** Holds for every rig, so that an agent built on another one cannot go live during a replay. */
  readonly replay: Run | undefined;
}

// One for all rigs: before Node 24, every AsyncLocalStorage ever used slows every promise.
let storage: AsyncLocalStorage<Frame> | undefined;

/** The run of `rig` that the calling code is part of. */
export function currentRun(rig: object): Run | undefined {
  const frame = storage?.getStore();
  return frame?.replay ?? frame?.runs.get(rig);
}

export function enterRun<Result>(rig: object, run: Run, work: () => Result): Result {
  storage ??= newStorage();
  const runs = new Map(storage.getStore()?.runs).set(rig, run);
  return storage.run({ runs, replay: run.isReplay ? run : undefined }, work);
}

function newStorage(): AsyncLocalStorage<Frame> {
  const hooks = globalThis.process?.getBuiltinModule?.('node:async_hooks');
  if (hooks) return new hooks.AsyncLocalStorage();
  throw invalidArgument(
    'rig.run and rig.replay need AsyncLocalStorage, which this runtime lacks. On workerd, turn on nodejs_compat.',
  );
}
