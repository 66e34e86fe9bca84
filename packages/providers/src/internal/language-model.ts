// The part of the AI SDK adapter that works without `ai`, on any framework that calls such models.
// For agentrig's other packages, not for applications.
export { middlewareForFallback } from '../adapters/ai-sdk/fallback-middleware.js';
export { middlewareForHistory } from '../adapters/ai-sdk/history-middleware.js';
export { middlewareForLayer } from '../adapters/ai-sdk/layer-middleware.js';
export { middlewareForRepair } from '../adapters/ai-sdk/repair-middleware.js';
export type { Model, Params } from '../adapters/ai-sdk/types.js';
export { checkedModel, type Middleware, wrapModel } from '../adapters/ai-sdk/wrap-model.js';
