import assert from 'node:assert/strict';
import { priceUsage } from '@agentrig/cost';
import type { ScriptedRequest, ScriptedStep } from '@agentrig/providers/testing';
import {
  ANSWER,
  assertAnswer,
  assertOneRefund,
  assertRequests,
  CALL_REFUND,
  type Fault,
} from '../fault.js';
import { MAX_OUTPUT_TOKENS, MODEL } from '../stack.js';

const usage = { inputTokens: 300, outputTokens: MAX_OUTPUT_TOKENS };

export const runFaults: readonly Fault[] = [
  {
    name: 'The whole run is retried',
    script: (request) => (request.index === 1 ? { status: 400 } : refundThenAnswer(request)),
    scenario: (agent) => agent.run().catch(agent.retry),
    check(seen) {
      assertOneRefund(seen);
      assertAnswer(seen);
    },
    // The second run starts afresh, so it is `once` that stops the second refund.
    checkRig: (seen) => assertRequests(seen, 4),
  },
  {
    name: 'Ten parallel runs on a budget of three calls',
    script: () => ({ text: ANSWER, usage, delayMs: 200 }),
    rig: { budgetUsd: 3 * priceUsage(MODEL, usage) },
    scenario: (agent) => Promise.allSettled(Array.from({ length: 10 }, agent.run)),
    check({ requests: { length } }) {
      assert.ok(length >= 1 && length <= 3, `${length} billed`);
    },
  },
  {
    name: 'Replay of a finished run',
    script: refundThenAnswer,
    scenario: (agent) => agent.run().then(agent.replay),
    check(seen) {
      assertOneRefund(seen);
      assertRequests(seen, 2);
      assertAnswer(seen);
    },
  },
];

/** The model does not ask for a refund that it can see in its history. */
function refundThenAnswer({ toolResults }: ScriptedRequest): ScriptedStep {
  return toolResults.length > 0 ? ANSWER : CALL_REFUND;
}
