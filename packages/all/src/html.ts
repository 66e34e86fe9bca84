export * from '@agentrig/trace/html';
