export { traceChatModel, traceMiddleware } from './langchain/trace-model.js';
export { traceTools } from './langchain/trace-tools.js';
