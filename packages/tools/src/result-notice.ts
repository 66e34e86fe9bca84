import { jsonText } from '@agentrig/internal/json-text';
import type { ToolSuccess } from './tool-result.js';
import { toolResultText } from './tool-result-text.js';

/** The result in agentrig's words, if a model has to be told that it is a repeat or was cut. */
export function noticeOf(result: ToolSuccess, maxChars: number | undefined): string | undefined {
  const isTooLong =
    maxChars !== undefined && jsonText(result.data, { stopAfter: maxChars }).length > maxChars;
  return result.repeated || isTooLong ? toolResultText(result, maxChars) : undefined;
}
