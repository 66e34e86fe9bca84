export { BrokenToolCallError, type PlainMiddleware } from '@agentrig/providers/internal/langchain';
export { gateMiddleware, gateTools } from './langchain/gate-tools.js';
