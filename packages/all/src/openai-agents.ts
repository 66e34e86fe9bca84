export { rigMcpTools } from './openai-agents/rig-mcp-tools.js';
export { type AgentsModelOptions, rigModel } from './openai-agents/rig-model.js';
export { rigTools } from './openai-agents/rig-tools.js';
