export { traceChatModel, traceMiddleware } from './langchain/trace-model.js';
export { traceToolCalls } from './langchain/trace-tool-calls.js';
