export { BrokenToolCallError } from '@agentrig/providers/internal/langchain';
export { gateMiddleware, gateTools } from './langchain/gate-tools.js';
