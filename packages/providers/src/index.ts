export { IncompleteResponseError } from './errors/incomplete-response-error.js';
export { ProviderReportedError } from './errors/provider-reported-error.js';
export { ResponseShapeError } from './errors/response-shape-error.js';
export { UnsupportedSchemaError } from './errors/unsupported-schema-error.js';
export type {
  AssistantTurnItem,
  NextTurnMessage,
  ProviderOfResponse,
} from './read/assistant-turn-item.js';
export { detectProvider } from './read/detect-provider.js';
export { normalizeUsage } from './read/normalize-usage.js';
export {
  extractFinishReason,
  extractText,
  extractToolCalls,
  type ResponseReading,
  readResponse,
} from './read/read-response.js';
export { collectStream, type ProviderStreamSource } from './stream/collect-stream.js';
export type { FinishReason, Provider, ToolCall, ToolCallResult, Usage } from './types.js';
export type {
  ResponseFormatOptions,
  ToolResultOptions,
  ToolSpecOptions,
  ToolSpecSource,
} from './write/options.js';
export type {
  ResponseFormatFields,
  ToolResultMessage,
  ToolSpec,
  ToolSpecs,
} from './write/request-types.js';
export { responseFormat } from './write/response-format.js';
export { toolResultMessages } from './write/tool-result-messages.js';
export { toolSpec, toolSpecs } from './write/tool-spec.js';
