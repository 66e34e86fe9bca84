import type { GateStore } from './gate-store.js';
import { type Circuit, memoryCircuits } from './memory/memory-circuits.js';
import { memoryOnce } from './memory/memory-once.js';
import { type History, memoryRepeats } from './memory/memory-repeats.js';
import { RecentMap } from './memory/recent-map.js';

/**
 * The default store, which lasts as long as the process. Make one yourself to share it among gates.
 *
 * @example
 * const store = memoryGateStore();
 * const gateFor = (user) => new AgenticGate({ store }).registerTool(refundTool(user));
 */
export function memoryGateStore(): GateStore {
  const circuits = new RecentMap<Circuit>();
  const histories = new RecentMap<History>();
  return {
    circuits: memoryCircuits(circuits),
    repeats: memoryRepeats(histories),
    once: memoryOnce(),
    forgetScope(owner) {
      circuits.deleteOwner(owner);
      histories.deleteOwner(owner);
    },
  };
}
