import { describe, expect, test } from 'vitest';
import {
  ANSWER,
  assertAnswer,
  assertOneRefund,
  assertRequests,
  CALL_REFUND,
  REFUND,
  type Seen,
  type Trial,
  WHOLE_AND_STREAMED,
} from '../faults/fault.js';
import { STACK_TITLES } from '../faults/load-stack.js';
import { runCell } from '../faults/run-cell.js';
import type { ModelChoice, StackName } from '../faults/stack.js';
import { hasClientsFor } from '../faults/stack-clients.js';

const HANDLED = { handled: true };
const LONG_INTEGER = '9007199254740993';
const WITH_LONG_INTEGER = `{"orderId": "A1", "amount": ${LONG_INTEGER}}`;
const PARSING_CLIENTS: ModelChoice[] = [
  { client: 'anthropic', id: 'claude-haiku-4-5' },
  { client: 'google', id: 'gemini-2.5-flash' },
];

const calling = (text: string) => ({ toolCalls: [{ name: 'refund', arguments: text }] });

/** The first call must not run, and the model's second one must. */
function check(seen: Seen): void {
  assertOneRefund(seen);
  assertAnswer(seen);
  assertRequests(seen, 3);
}

describe.each(Object.keys(STACK_TITLES) as StackName[])('%s', (stack) => {
  async function meet(trial: Trial) {
    const { stack: build } = await import(`../faults/stacks/${stack}.ts`);
    return runCell(
      stack,
      { name: 'Arguments', mode: WHOLE_AND_STREAMED, build, ...trial },
      'rigged',
    );
  }

  test.each([
    ['a key with two values', '{"orderId": "A1", "amount": 25, "amount": 250000}'],
    ['an integer that would lose digits', WITH_LONG_INTEGER],
    ['a fraction that would become 0', '{"orderId": "A1", "amount": 1e-999}'],
  ])('runs no call whose valid JSON has %s', async (_, text) => {
    expect(await meet({ script: [calling(text), CALL_REFUND, ANSWER], check })).toEqual(HANDLED);
  });

  test.for(PARSING_CLIENTS)(
    'runs no call with an integer that the client for $client has rounded',
    async (model, { skip }) => {
      skip(!hasClientsFor(stack, { model }), 'This stack has no such client.');
      const verdict = await meet({
        agent: { model },
        script: [calling(WITH_LONG_INTEGER), CALL_REFUND, ANSWER],
        // The script holds a whole reply's arguments as an object, which loses the last digit.
        async server(_, play) {
          const reply = await play();
          const rounded = String(Number(LONG_INTEGER));
          return new Response((await reply.text()).replace(rounded, LONG_INTEGER), reply);
        },
        check,
      });
      expect(verdict).toEqual(HANDLED);
    },
  );

  test.each([
    ['a key that is repeated with one value', '{"orderId":"A1","amount":25,"amount":25}', 25],
    ['a large round number', '{"orderId":"A1","amount":6.022e23}', 6.022e23],
    ['a long fraction', '{"orderId":"A1","amount":0.33333333333333333333}', 1 / 3],
  ])('runs a call that has %s', async (_, text, amount) => {
    const verdict = await meet({
      script: [calling(text), ANSWER],
      check: ({ refunds }) => expect(refunds).toEqual([{ ...REFUND, amount }]),
    });
    expect(verdict).toEqual(HANDLED);
  });
});
