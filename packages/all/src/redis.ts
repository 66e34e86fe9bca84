export * from '@agentrig/cost/redis';
export * from '@agentrig/gate/redis';
