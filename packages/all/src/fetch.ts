export * from '@agentrig/cost/fetch';
export * from '@agentrig/retry/fetch';
export * from '@agentrig/trace/fetch';
