export { fallbackMiddleware } from './ai-sdk/fallback-middleware.js';
export { retryMiddleware } from './ai-sdk/retry-middleware.js';
