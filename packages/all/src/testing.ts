export * from '@agentrig/cost/testing';
export * from '@agentrig/gate/testing';
export * from '@agentrig/providers/testing';
export * from '@agentrig/trace/testing';
export { recordOrReplay } from './testing/record-or-replay.js';
