import type { Content, Finish, Part, ToolCallPart } from './types.js';

/** How the layers read a stream's parts. */
export const PART_READERS = { isContent, isFinal, errorOf };

/**
 * Whether the provider said how the reply ended. Before `'interrupted'` was specified, a stream
 * that closed early finished with `'other'` and no reason.
 */
export function isWhole({ finishReason: { unified, raw } }: Finish): boolean {
  if (unified === 'other') return raw !== undefined;
  return unified !== 'interrupted' && unified !== 'error';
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
