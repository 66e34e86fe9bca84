import type { GatedCall } from '../gated-call.js';
import type { CircuitId } from '../store/gate-store.js';
import type { OwnedMap } from '../store/memory/owned-map.js';
import { Burst, type Verdict } from './burst.js';

/** The calls that a gate is running. Most run alone, and get a burst only if another one comes. */
export interface Bursts<Context> {
  readonly limit: number;
  readonly byCircuit: OwnedMap<Burst>;
  alone: GatedCall<Context> | undefined;
}

/** The burst that the call has joined, unless it is the only call. */
export function joinBurst<Context>(call: GatedCall<Context>): Burst | undefined {
  const { bursts } = call.gate;
  const { alone } = bursts;
  if (!alone && bursts.byCircuit.size === 0) {
    bursts.alone = call;
    return undefined;
  }
  if (alone) {
    bursts.alone = undefined;
    alone.burst = join(bursts, alone.invocation);
    alone.burst.tryStart();
  }
  return join(bursts, call.invocation);
}

export function leaveBurst<Context>(call: GatedCall<Context>, verdict: Verdict): void {
  const { bursts } = call.gate;
  if (bursts.alone === call) bursts.alone = undefined;
  else call.burst?.finish(verdict);
}

function join<Context>({ byCircuit, limit }: Bursts<Context>, id: CircuitId): Burst {
  const burst =
    byCircuit.get(id, id.toolName) ?? new Burst(limit, () => byCircuit.delete(id, id.toolName));
  byCircuit.set(id, id.toolName, burst);
  burst.join();
  return burst;
}
