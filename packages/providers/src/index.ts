export type { FinishReason, Provider, ToolCall, ToolCallResult, Usage } from './types.js';
