// The OpenAI Agents adapter, for agentrig's other packages and not for applications.
export { carryingGates } from '../adapters/carried-gates.js';
export { wrapBuiltInTool } from '../adapters/openai-agents/built-in-tools.js';
export {
  agentsBehind,
  inheritedModel,
  isAgentTool,
} from '../adapters/openai-agents/compat/agent-tools.js';
export {
  approvedCallKey,
  spareOtherCalls,
  withCallSignal,
} from '../adapters/openai-agents/compat/function-calls.js';
export { requireAgentsSdk } from '../adapters/openai-agents/compat/installed-sdk.js';
export { failingOnErrorReplies, isMcpTool } from '../adapters/openai-agents/compat/mcp-errors.js';
export { mayRetryItself } from '../adapters/openai-agents/compat/own-retries.js';
export { type ToolCallInput, ToolInvoker } from '../adapters/openai-agents/compat/tool-invoker.js';
export { modelWithFallback } from '../adapters/openai-agents/fallback-model.js';
export { layeredModel } from '../adapters/openai-agents/layered-model.js';
export { repairedModel } from '../adapters/openai-agents/repaired-model.js';
export type { AnsweringModel } from '../adapters/openai-agents/types.js';
