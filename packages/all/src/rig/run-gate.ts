import { AgenticGate } from '@agentrig/gate';
import type { InContext } from '@agentrig/internal/capture-context';

/**
 * The same gate, with the same tools and state, whose methods all run in one run. It inherits from
 * the gate, which is how the rig knows a tool that it guards.
 */
export function gateInRun<Context>(
  gate: AgenticGate<Context>,
  inRun: InContext,
): AgenticGate<Context> {
  const own: AgenticGate<Context> = Object.create(gate);
  const members = Object.getOwnPropertyDescriptors(AgenticGate.prototype);
  for (const [name, { value: method }] of Object.entries(members)) {
    if (name === 'constructor' || typeof method !== 'function') continue;
    const value = (...args: unknown[]): unknown => {
      const result = inRun(() => method.apply(gate, args));
      return result === gate ? own : result;
    };
    Object.defineProperty(own, name, { value, configurable: true, writable: true });
  }
  return own;
}
