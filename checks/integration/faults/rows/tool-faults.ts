import assert from 'node:assert/strict';
import type { ScriptedReply } from '@agentrig/providers/testing';
import {
  ANSWER,
  assertAnswer,
  assertOneRefund,
  assertRequests,
  assertThrows,
  assertTold,
  CALL_REFUND,
  type Fault,
  REFUND,
  REFUND_CALL,
  type Trial,
} from '../fault.js';

const CUT_OFF: ScriptedReply = { ...CALL_REFUND, fault: 'cut-arguments' };
const CUT_OFF_WORDS = /cut.off|JSON/i;
const FAILURE_WORDS = /error|fail|closed|time|abort/i;
/** Three that are let through, one that draws the warning, and two that ignore it. */
const REQUESTS_OF_A_LOOP = 6;

export const toolFaults: readonly Fault[] = [
  badCall('Wrong tool argument', /amount/, {
    toolCalls: [{ name: 'refund', arguments: { ...REFUND, amount: 'lots' } }],
  }),
  badCall('Cut-off tool arguments', CUT_OFF_WORDS, CUT_OFF),
  { ...badCall('Cut-off tool arguments, streamed', CUT_OFF_WORDS, CUT_OFF), mode: 'stream' },
  badCall('Unknown tool', /reimburse/, { toolCalls: [{ name: 'reimburse', arguments: REFUND }] }),
  badTool('Tool throws', /bank is closed/, () => Promise.reject(new Error('The bank is closed.'))),
  {
    ...badTool('Tool hangs and ignores its signal', /time/i, () => new Promise(() => {})),
    rig: { gate: { tools: { refund: { timeoutMs: 200 } } } },
  },
  {
    name: 'The same call for ever',
    // The raw loop has no limit of its own, so the server ends it at last.
    script: ({ index }) => (index < 50 ? CALL_REFUND : { status: 400 }),
    check(seen) {
      assertOneRefund(seen);
      assertThrows(seen);
    },
    checkRig(seen) {
      assertRequests(seen, REQUESTS_OF_A_LOOP);
      assert.match(seen.requests[4]?.toolResults[3] ?? '', /same/, 'model not told');
    },
  },
  {
    name: 'The same call twice in one turn',
    script({ index, body }) {
      if (index > 0) return ANSWER;
      // As OpenAI does, the server sends one call at most if it is asked to.
      if (body.parallel_tool_calls === false) return CALL_REFUND;
      return { toolCalls: [REFUND_CALL, REFUND_CALL] };
    },
    check(seen) {
      assertOneRefund(seen);
      assertAnswer(seen);
    },
    checkRig: ({ requests }) => assert.equal(requests[1]?.toolResults.length, 2, 'not two calls'),
  },
];

/** The model makes a call that must not run, and a good one when it is asked again. */
function badCall(name: string, about: RegExp, reply: ScriptedReply): Fault {
  return {
    name,
    script: [reply, CALL_REFUND, ANSWER],
    check(seen) {
      for (const refund of seen.refunds) assert.deepEqual(refund, REFUND, 'runs it');
      assertAnswer(seen);
      assertOneRefund(seen);
    },
    checkRig: (seen) => assertTold(seen, about),
  };
}

function badTool(name: string, about: RegExp, refund: Trial['refund']): Fault {
  return {
    name,
    script: [CALL_REFUND, ANSWER],
    refund,
    check(seen) {
      assertAnswer(seen);
      assertTold(seen, FAILURE_WORDS);
    },
    checkRig: (seen) => assertTold(seen, about),
  };
}
