export { BrokenToolCallError } from '@agentrig/internal/langchain/calls/broken-tool-call-error';
export { gateMiddleware } from './langchain/gate-middleware.js';
export { gateTools } from './langchain/gate-tools.js';
