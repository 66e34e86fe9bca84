// What becomes of a call whose tool a durable run had started when it crashed. The policies of then
// and of now must agree, since a deploy may have come between.

import type { ToolFailure } from '@agentrig/tools';
import type { DurableCall } from '../gate-hooks.js';
import type { GatedTool } from '../tool-policies.js';
import { outcomeUnknown } from './once-answers.js';

/** `'once'`: its key tells. `'idempotent'`: it runs again. Otherwise nobody can tell. */
export function inFlightRule<Context>(
  tool: GatedTool<Context>,
  durable: DurableCall,
): 'once' | 'idempotent' | undefined {
  if (tool.once && durable.earlierStart?.once !== false) return 'once';
  return mayRunAgain(tool, durable) ? 'idempotent' : undefined;
}

export function mayRunAgain<Context>(tool: GatedTool<Context>, durable: DurableCall): boolean {
  return tool.idempotent === true && durable.earlierStart?.idempotent !== false;
}

export function cutOffByCrash(toolName: string): ToolFailure {
  return outcomeUnknown(`Tool '${toolName}' had started when the run was interrupted.`);
}
