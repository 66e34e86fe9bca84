import { AgenticGate, type GateEvent, type GateOptions, type ToolDefinition } from '@agentrig/gate';
import { type DurableCall, type DurableStart, withGateHooks } from '@agentrig/gate/internal';
import { vi } from 'vitest';
import { z } from 'zod';
import { order } from './gate.test-support.js';

export const paused = Object.assign(new Error('Paused'), { code: 'AGENTRIG_RUN_PAUSED' });
export const stopped = Object.assign(new Error('Stopped'), { code: 'AGENTRIG_JOURNAL' });

function pause(): never {
  throw paused;
}

/** What a journal would hand the gate for a new call. Its methods are spies. */
export function newCall(fields: Partial<DurableCall> = {}) {
  return {
    runKey: 'run',
    callKey: crypto.randomUUID(),
    isResumed: false,
    wasInFlight: false,
    beforeStart: vi.fn(async (_start: DurableStart) => {}),
    confirmOwner: vi.fn(async () => {}),
    decisionOn: vi.fn(pause),
    pauseUntilResolved: vi.fn(pause),
    stopForStore(): never {
      throw stopped;
    },
    ...fields,
  };
}

/** The same call in the next attempt, if its outcome was never journaled. */
export function again(call: DurableCall, fields: Partial<DurableCall> = {}) {
  const { runKey, callKey } = call;
  const earlierStart = vi.mocked(call.beforeStart).mock.lastCall?.[0] ?? call.earlierStart;
  const wasInFlight = earlierStart !== undefined;
  return newCall({ runKey, callKey, isResumed: true, wasInFlight, earlierStart, ...fields });
}

const schema = z.object({ orderId: z.string(), amount: z.number() });

/** One process's gate with a `refund` tool. Each call names what the journal knows of it, if anything. */
export function durableGate(
  tool: Partial<ToolDefinition> = {},
  { isStrict, ...options }: GateOptions & { isStrict?: boolean } = {},
) {
  const events: GateEvent[] = [];
  const execute = vi.fn(tool.execute ?? (() => 'refunded'));
  const gate = new AgenticGate(
    withGateHooks<unknown>(
      { onceLeaseMs: 30, onEvent: (event) => events.push(event), ...options },
      {
        isStrict,
        onTool() {},
        aroundCall: (_, caller, next) => next(caller, caller.context as DurableCall | undefined),
      },
    ),
  ).registerTool({ name: 'refund', schema, ...tool, execute });
  const refund = (call?: DurableCall, args: unknown = order) =>
    gate.interceptAndExecute('refund', args, { context: call, scope: 'run' });
  return { gate, execute, events, refund };
}
