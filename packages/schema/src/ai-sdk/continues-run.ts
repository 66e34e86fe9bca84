import { isClientCall } from '@agentrig/internal/ai-sdk/parts';
import type { Content, Part } from '@agentrig/internal/ai-sdk/types';

/** Whether this part shows that its reply is a step on the way, and not the answer. */
export function continuesRun(part: Part | Content): boolean {
  if (part.type === 'tool-input-start') return !part.providerExecuted;
  if (part.type === 'finish') return part.finishReason.unified === 'tool-calls';
  return part.type === 'tool-approval-request' || isClientCall(part);
}
