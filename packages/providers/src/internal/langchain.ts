// The LangChain adapter, for agentrig's other packages and not for applications.
export { BrokenToolCallError } from '../adapters/langchain/broken-tool-call-error.js';
export { historyLayer, type PlannedLayer } from '../adapters/langchain/chat-plan.js';
export { stoppingGraph } from '../adapters/langchain/compat/graph-stop.js';
export { handOnTool } from '../adapters/langchain/compat/handed-tool.js';
export { withLateResult } from '../adapters/langchain/compat/late-result.js';
export { withOwnAnswers } from '../adapters/langchain/compat/own-answers.js';
export { watchStarts } from '../adapters/langchain/compat/tool-start.js';
export { exactOutput } from '../adapters/langchain/exact-output.js';
export { layeredEmbeddings } from '../adapters/langchain/layered-embeddings.js';
export {
  fromStored,
  type MessageBody,
  toStored,
  valueIn,
} from '../adapters/langchain/stored-output.js';
export {
  callerOf,
  checkCallerOptions,
  readToolCall,
  withInvoke,
  wrapTools,
} from '../adapters/langchain/tools.js';
export type {
  CallerOptions,
  ChatModel,
  ChatModelLike,
  PlainMiddleware,
  SameTools,
  ToolList,
} from '../adapters/langchain/types.js';
export {
  refuseUncalled,
  type Wrapping,
  wrapChatModel,
  wrappingMiddleware,
} from '../adapters/langchain/wrap-model.js';
