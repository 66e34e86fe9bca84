// For agentrig's other packages, not for applications. It is apart because its types need the AI SDK's.

export { gateMastraTool } from '../mastra/gate-tool.js';
export { gateMastraWorkflow } from '../mastra/gate-workflow.js';
