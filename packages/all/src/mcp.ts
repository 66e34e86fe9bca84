export * from '@agentrig/tools/mcp';
