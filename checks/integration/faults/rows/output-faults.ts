import assert from 'node:assert/strict';
import type { ScriptedReply, ScriptedRequest } from '@agentrig/providers/testing';
import {
  assertAnswer,
  assertOneRefund,
  assertRequests,
  CALL_REFUND,
  type Fault,
} from '../fault.js';
import { RECEIPT_TOOL } from '../tuning.js';

const RECEIPT = { orderId: 'A1', refundedCents: 2500 };

export const outputFaults: readonly Fault[] = [
  {
    name: 'Prose around the JSON answer',
    mode: 'structured',
    script(request) {
      const reply = answer(request, RECEIPT);
      if (request.index > 0) return reply;
      return { ...reply, text: `Here is the receipt: ${reply.text ?? ''} Anything else?` };
    },
    check: (seen) => assertAnswer(seen, RECEIPT),
    checkRig: (seen) => assertRequests(seen, 1),
  },
  {
    name: 'Wrong field in the JSON answer',
    mode: 'structured',
    script(request) {
      if (request.index === 0) return CALL_REFUND;
      const isFirstAnswer = request.index === 1;
      return answer(request, isFirstAnswer ? { ...RECEIPT, refundedCents: 'all of it' } : RECEIPT);
    },
    check(seen) {
      assertAnswer(seen, RECEIPT);
      assertOneRefund(seen);
    },
    checkRig(seen) {
      assertRequests(seen, 3);
      const history = seen.requests[2]?.body.messages;
      const feedback = JSON.stringify(Array.isArray(history) && history.at(-1));
      assert.match(feedback, /refundedCents/, 'model not told');
    },
  },
];

/** The model answers through a tool if it is offered one for that, and otherwise in text. */
function answer({ body }: ScriptedRequest, value: object): ScriptedReply {
  const tools = (body.tools ?? []) as { function: { name: string } }[];
  return tools.some((tool) => tool.function.name === RECEIPT_TOOL.name)
    ? { toolCalls: [{ name: RECEIPT_TOOL.name, arguments: value }] }
    : { text: JSON.stringify(value) };
}
