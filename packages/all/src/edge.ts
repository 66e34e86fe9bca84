export * from '@agentrig/schema/edge';
