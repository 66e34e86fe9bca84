export { fallbackChatModel, fallbackMiddleware } from './langchain/fallback.js';
export { retryChatModel, retryMiddleware } from './langchain/retry.js';
