// For agentrig's other packages, not for applications.

export type { DurableCall } from './gate-hooks.js';
export { type GateHooks, withGateHooks } from './gate-hooks.js';
export { GATE_SCHEMA } from './store/sql/schema.js';
