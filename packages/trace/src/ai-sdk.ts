export { traceMiddleware } from './ai-sdk/trace-middleware.js';
export { traceTools } from './ai-sdk/trace-tools.js';
