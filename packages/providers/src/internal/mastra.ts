// The Mastra adapter, for agentrig's other packages and not for applications. It loads no framework.
export {
  descriptionCarryingGates,
  gatesInDescription,
  methodsReportingErrors,
} from '../adapters/mastra/compat/delegates.js';
export { asPlainModel } from '../adapters/mastra/compat/own-models.js';
export { withoutEarlierAttempts } from '../adapters/mastra/compat/prompt-stamps.js';
export {
  callIn,
  executeWith,
  failedCheckIn,
  failedToolsIn,
  fieldsWithSuspend,
  fieldWithGates,
  isAgentCall,
  isBareOutput,
  isCreatedTool,
  type MastraTool,
  mastraRejectionIn,
  type ToolContext,
} from '../adapters/mastra/compat/tool-calls.js';
export {
  canSuspend,
  type Workflow,
  type WorkflowEnding,
  workflowAround,
} from '../adapters/mastra/compat/workflow-runs.js';
export { middlewareForMastra } from '../adapters/mastra/mastra-middleware.js';
export { refusalIn } from '../adapters/mastra/refused-calls.js';
export { overriding } from '../adapters/overriding.js';
