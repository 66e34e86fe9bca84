export { BrokenToolCallError } from '@agentrig/internal/langchain/calls/broken-tool-call-error';
export { rigChatModel } from './langchain/rig-chat-model.js';
export { rigMiddleware } from './langchain/rig-middleware.js';
export type { RigChatModelOptions } from './langchain/rig-parts.js';
export { rigTools } from './langchain/rig-tools.js';
