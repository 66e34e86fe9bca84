import { AgenticGate, type GateEvent, type GateOptions, type ToolDefinition } from '@agentrig/gate';
import type { CallOptions } from '@agentrig/tools';
import { vi } from 'vitest';
import { z } from 'zod';

export const order = { orderId: 'A1', amount: 25 };
export const interrupt = { name: 'GraphInterrupt', is_bubble_up: true };
export const never = (): Promise<never> => new Promise(() => {});
export const declined = (): Promise<never> => Promise.reject(new Error('declined'));
export const wait = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

export function times<Value>(
  count: number,
  run: (index: number) => Value,
): Promise<Awaited<Value>[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => run(index)));
}

const schema = z.object({ orderId: z.string(), amount: z.number() });

/** A gate with one tool, `refund`, whose `execute` is a spy. */
export function refundGate(tool: Partial<ToolDefinition> = {}, options: GateOptions = {}) {
  const events: GateEvent[] = [];
  const execute = vi.fn(tool.execute ?? (() => 'refunded'));
  const gate = new AgenticGate({ onEvent: (event) => events.push(event), ...options });
  gate.registerTool({ name: 'refund', schema, ...tool, execute });
  const refund = (args: unknown = order, call?: CallOptions) =>
    gate.interceptAndExecute('refund', args, call);
  /** Makes the call several times in a row, and gives each one's reason, or `'ok'`. */
  async function reasons(count: number, args?: unknown, call?: CallOptions): Promise<string[]> {
    const seen = [];
    while (seen.length < count) seen.push((await refund(args, call)).reason ?? 'ok');
    return seen;
  }
  return { gate, execute, events, refund, reasons };
}
