export * from '@agentrig/providers/testing';
