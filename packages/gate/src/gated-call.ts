// How a framework's own tool learns what the gate knows of its call. The call travels in the tool's
// parameters and not in the async context, where a queue would hand it to another call's job.

import { invalidArgument } from '@agentrig/internal/arguments';
import { defineMark, type Mark } from '@agentrig/internal/mark';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolInvocation } from '@agentrig/tools';

/** On what a framework passes to a tool besides its arguments: the call that a gate let through. */
export const GATED_CALL: Mark<ToolInvocation> = /* @__PURE__ */ defineMark('gate.gated-call');

/** The keys of calls that brought none, so that asking twice gives the same. */
const ownKeys = /* @__PURE__ */ new WeakMap<ToolInvocation, string>();

export function gatedCallIn(given: unknown): ToolInvocation & { readonly uniqueKey: string } {
  const call = GATED_CALL.readFrom(given) ?? inLangChainConfig(given);
  if (!call) {
    throw invalidArgument(
      'invocationOf found no guarded call. Pass it the second parameter of the tool, and put the tool behind rigTools or gateTools.',
    );
  }
  const uniqueKey = call.uniqueKey ?? ownKeys.get(call) ?? crypto.randomUUID();
  ownKeys.set(call, uniqueKey);
  return { ...call, uniqueKey };
}

/** A run that a guarded tool starts inherits its `configurable`, and so a call that is not its own. */
function inLangChainConfig(config: unknown): ToolInvocation | undefined {
  const call = GATED_CALL.readFrom(readProperty(config, 'configurable'));
  return call?.callId === readProperty(readProperty(config, 'toolCall'), 'id') ? call : undefined;
}
