export { BrokenToolCallError } from '@agentrig/internal/langchain/calls/broken-tool-call-error';
export {
  type ModelRepairOptions,
  repairChatModel,
  repairMiddleware,
} from './langchain/repair-model.js';
