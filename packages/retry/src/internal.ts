// For agentrig's other packages, not for applications.

export { modelFallback } from './model-fallback.js';
export { retryLayer } from './retry-layer.js';
