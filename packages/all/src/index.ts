export * from '@agentrig/cost';
export * from '@agentrig/gate';
export * from '@agentrig/providers';
export * from '@agentrig/retry';
export * from '@agentrig/schema';
export * from '@agentrig/tools';
export * from '@agentrig/trace';
