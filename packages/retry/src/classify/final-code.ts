import { readProperty } from '@agentrig/internal/unknown-values';
import { ownCode } from './read-facts.js';

/** The start of the stack of each class whose `retryable` is false. A test keeps it complete. */
const FINAL_STACK =
  /^(BrokenToolCall|BudgetExceeded|ContextOverflow|(Fallback|Retry)Exhausted|HostedTool|InterruptedCall|Journal|JsonParse|PriceFile|ReplayDivergence|ResponseShape|Run(Busy|Canceled|Changed|Paused)|StrayCall|StructuredOutput|Tool(Call|Loop)|Trace(File|Write)|UnguardedTool|UnknownModel|UnmeteredCall|UnsupportedSchema)(?=Error: )/;

/**
 * The code of an agentrig error that must not be retried. `structuredClone`, and so the way back from
 * a worker thread, drops every field and renames the error to `Error`. Only its stack still names it.
 */
export function finalCode(error: unknown): string | undefined {
  if (readProperty(error, 'retryable') === false) return ownCode(error);
  const stack = readProperty(error, 'name') === 'Error' && readProperty(error, 'stack');
  const name = typeof stack === 'string' ? FINAL_STACK.exec(stack)?.[0] : undefined;
  return name && `AGENTRIG${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}
