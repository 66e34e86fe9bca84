import { mkdirSync } from 'node:fs';
import { createRig } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import type { Refund } from './payments';

function setUp() {
  mkdirSync('data', { recursive: true });
  const state = sqliteState('data/agentrig.db');
  const rig = createRig({
    state,
    strict: true,
    trace: 'data/trace.jsonl',
    gate: {
      tools: {
        refund: {
          once: ({ orderId }: Refund) => orderId,
          needsApproval: ({ cents }: Refund) => cents > 10_000,
          // The payment service takes an idempotency key, so a call cut short may be made again.
          idempotent: true,
        },
      },
    },
  });
  return { rig, state };
}

declare global {
  var agentrig: ReturnType<typeof setUp> | undefined;
}

// Next.js evaluates this module again for each bundle and after each edit. The process keeps one rig
// and its connection, so a change to `setUp` needs a restart.
globalThis.agentrig ??= setUp();

export const { rig, state } = globalThis.agentrig;
