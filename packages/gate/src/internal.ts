// For agentrig's other packages, not for applications.

export type { DurableCall, DurableStart } from './gate-hooks.js';
export { type GateHooks, withGateHooks } from './gate-hooks.js';
export { GATED_CALL } from './gated-call.js';
export { isUsableSchema } from './is-usable-schema.js';
export { UNKNOWN_NOTICE } from './policies/once-answers.js';
export { eraseTenant, isKeyUnresolved, releaseRunKeys } from './run-keys.js';
export { includesGate } from './same-gate.js';
export { GATE_SCHEMA } from './store/sql/schema.js';
export { TRIAL, type TrialCall } from './trial.js';
