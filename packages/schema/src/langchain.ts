export {
  type ChatRepairOptions,
  repairChatModel,
  repairMiddleware,
} from './langchain/repair-model.js';
