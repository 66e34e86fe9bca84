// For agentrig's other packages, not for applications. The gate takes the larger helpers from here,
// so that a bundle of the two holds one copy.
export { canonicalJson, jsonText } from '@agentrig/internal/json-text';
export { untilAborted } from '@agentrig/internal/signals';
export { sleep } from '@agentrig/internal/timers';
export { repairArguments } from '@agentrig/schema/internal';
export { invocationOf } from './call-options.js';
export { addTool } from './compile-tool.js';
export { executeTool } from './execute-tool.js';
export { MastraResults, type OutputHooks } from './mastra-results.js';
export { readArguments } from './read-arguments.js';
export { noticeOf } from './result-notice.js';
export { runTool, type ToolRunHooks } from './run-tool.js';
export {
  failure,
  failureFrom,
  masked,
  reworded,
  unknownToolHint,
  withCauseOf,
} from './tool-failure.js';
export { toolMarks } from './tool-marks.js';
export { MIN_RESULT_CHARS } from './tool-result-text.js';
