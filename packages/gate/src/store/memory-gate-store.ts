import type { GateStore } from './gate-store.js';
import { memoryCircuits } from './memory/memory-circuits.js';
import { memoryOnce } from './memory/memory-once.js';
import { memoryRepeats } from './memory/memory-repeats.js';

/**
 * The default store, which lasts as long as the process. Make one yourself to share it among gates.
 *
 * @example
 * const store = memoryGateStore();
 * const gateFor = (user) => new AgenticGate({ store }).registerTool(refundTool(user));
 */
export function memoryGateStore(): GateStore {
  return { circuits: memoryCircuits(), repeats: memoryRepeats(), once: memoryOnce() };
}
