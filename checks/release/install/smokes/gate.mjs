import { AgenticGate } from '@agentrig/gate';
import { expectEqual, idSchema } from './expect.mjs';

export async function smoke() {
  let refunds = 0;
  const refund = {
    name: 'refund',
    schema: idSchema,
    once: ({ id }) => id,
    execute: () => ++refunds,
  };
  const gate = new AgenticGate({ maxRepeats: 3 }).registerTool(refund);
  const results = await Promise.all(
    [1, 2].map(() => gate.interceptAndExecute('refund', { id: 'A1' })),
  );
  expectEqual([refunds, ...results.map(({ data }) => data)], [1, 1, 1]);
}
