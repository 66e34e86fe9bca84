// For agentrig's other packages, not for applications.
export { type GateHooks, withGateHooks } from './gate-hooks.js';
