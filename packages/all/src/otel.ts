export * from '@agentrig/trace/otel';
