export * from '@agentrig/cost/convert';
