import { SEND_EVENT } from './gate-events.js';

/**
 * Whether the gate is among these. A run's gate inherits from its rig's, and counts as that one. It
 * is known by what it inherits, since each gate has a sender of its own.
 */
export function includesGate(gates: readonly object[], gate: object): boolean {
  const sender = SEND_EVENT.readFrom(gate);
  return gates.some((other) => other === gate || (sender && SEND_EVENT.readFrom(other) === sender));
}
