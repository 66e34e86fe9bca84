export { AgenticGate, type GateResult } from './agentic-gate.js';
export type {
  GateEvent,
  GateFailureEvent,
  GateFailureReason,
  GateSuccessEvent,
} from './gate-events.js';
export type { GateOptions } from './gate-options.js';
export {
  type HandledResponse,
  type HandleResponseOptions,
  handleResponse,
} from './handle-response.js';
export type { OnceOutcome } from './policies/once-outcome.js';
export type { UnresolvedCall } from './policies/unresolved.js';
export type {
  Admission,
  CircuitId,
  CircuitRules,
  CircuitStore,
  Claim,
  DoneRecord,
  FailureCount,
  GateStore,
  OnceId,
  OnceRecord,
  OnceStore,
  OpenRecord,
  Owner,
  RepeatId,
  RepeatStore,
} from './store/gate-store.js';
export { memoryGateStore } from './store/memory-gate-store.js';
export type {
  ApprovalDecision,
  GuardedTool,
  ToolDefinition,
  ToolPolicies,
} from './tool-policies.js';
