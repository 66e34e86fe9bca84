// Reads what the SDK's replies and stream parts show.

import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { asFields } from '../../fields.js';
import { saysCutShort } from '../../read/finish-reason.js';
import { replyIdOf } from '../../read/reply-id.js';
import { billingOfParts, billingOfReply } from './read-usage.js';
import type { Content, Finish, Part, Reply, ToolCallPart } from './types.js';

/** How the layers read a stream's parts. */
export const PART_READERS = { isContent, isFinal, errorOf };

export function outcomeOfReply(reply: Reply): ModelOutcome {
  return {
    ...billingOfReply(reply),
    replyId: reply.response?.id || replyIdOf(asFields(reply.response?.body)),
    finishReason: reply.finishReason.unified,
    calledTools: calledIn(reply.content),
  };
}

/** `wire` holds the provider's own chunks, if the model passes them on. */
export function outcomeOfParts(parts: readonly Part[], wire: readonly unknown[]): ModelOutcome {
  const metadata = parts.filter((part) => part.type === 'response-metadata');
  return {
    ...billingOfParts(parts, wire),
    replyId: metadata.findLast(({ id }) => id)?.id ?? replyIdOf(asFields(wire[0])),
    finishReason: parts.findLast((part) => part.type === 'finish')?.finishReason.unified,
    calledTools: calledIn(parts),
  };
}

function calledIn(parts: readonly (Part | Content)[]): string[] {
  return parts.filter(isClientCall).map(({ toolName }) => toolName);
}

/**
 * Whether the provider said how the reply ended. Before `'interrupted'` was specified, a stream
 * that closed early finished with `'other'` and no reason.
 */
export function isWhole({ finishReason: { unified, raw } }: Finish): boolean {
  if (unified === 'other') return raw !== undefined;
  return unified !== 'interrupted' && unified !== 'error';
}

/**
 * The most exact word for why a reply ended. The SDK reports a reason that it does not know as
 * `'other'`, or as `'tool-calls'` if there are any, so there the provider's own word decides.
 */
export function ownReasonOf({ finishReason: { unified, raw } }: Finish): string {
  if (!raw) return unified;
  const isVague = unified === 'other' || unified === 'tool-calls';
  return isVague || (unified === 'stop' && saysCutShort(raw)) ? raw : unified;
}

/** A call that is the application's to run, and not the provider's. */
export function isClientCall(part: Part | Content): part is ToolCallPart {
  return part.type === 'tool-call' && !part.providerExecuted;
}

function isContent(part: Part): boolean {
  switch (part.type) {
    case 'text-delta':
    case 'reasoning-delta':
    case 'tool-input-delta':
      return part.delta !== '';
    case 'tool-input-start':
    case 'tool-call':
    case 'tool-result':
    case 'tool-approval-request':
    case 'file':
    case 'reasoning-file':
    case 'source':
      return true;
    default:
      return false;
  }
}

function isFinal(part: Part): boolean {
  return part.type === 'finish' && isWhole(part);
}

function errorOf(part: Part): unknown {
  if (part.type !== 'error') return undefined;
  return part.error || new Error('The stream reported an error, and gave no details.');
}
