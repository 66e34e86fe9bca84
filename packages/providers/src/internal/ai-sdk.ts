// The AI SDK adapter, for agentrig's other packages and not for applications.

export { onAddedExecute } from '../adapters/ai-sdk/compat/added-execute.js';
export { passRunStops } from '../adapters/ai-sdk/compat/call-stop.js';
export { requireAiSdk } from '../adapters/ai-sdk/compat/installed-sdk.js';
export { isRejectedCall } from '../adapters/ai-sdk/compat/rejected-calls.js';
export { middlewareForFallback } from '../adapters/ai-sdk/fallback-middleware.js';
export { middlewareForHistory } from '../adapters/ai-sdk/history-middleware.js';
export { middlewareForLayer } from '../adapters/ai-sdk/layer-middleware.js';
export { fieldCarryingGates } from '../adapters/ai-sdk/offered-tools.js';
export {
  type CurrentModel,
  layeredEmbeddingModel,
  layeredImageModel,
  layeredRerankingModel,
  layeredSpeechModel,
  layeredTranscriptionModel,
} from '../adapters/ai-sdk/other-models.js';
export { answerInterruptedCalls } from '../adapters/ai-sdk/repair-messages.js';
export { middlewareForRepair } from '../adapters/ai-sdk/repair-middleware.js';
export { resolveModel } from '../adapters/ai-sdk/resolve-model.js';
export {
  asCaller,
  CallSet,
  checkCallOptions,
  executeAround,
  wrapTools,
} from '../adapters/ai-sdk/tools.js';
export type { Params } from '../adapters/ai-sdk/types.js';
export { wrapModel } from '../adapters/ai-sdk/wrap-model.js';
export { carryingGates } from '../adapters/carried-gates.js';
