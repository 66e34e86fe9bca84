export * from '@agentrig/trace/replay';
