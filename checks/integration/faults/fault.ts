import assert from 'node:assert/strict';
import type { RigOptions } from '@agentrig/all';
import type { Script, ScriptedReply, ScriptedRequest } from '@agentrig/providers/testing';
import type { AgentSetup, Refund } from './stack.js';

/** One row of the matrix. */
export interface Fault {
  readonly name: string;
  /** Default: `'text'`. */
  readonly mode?: AgentSetup['mode'];
  readonly script: Script;
  /** Default: it succeeds. */
  readonly refund?: () => Promise<unknown>;
  /** What the rig needs for this fault, beyond what every row gives it. */
  readonly rig?: RigOptions;
  /** Default: one run. */
  readonly scenario?: (agent: Agent) => Promise<unknown>;
  /** Fails an assertion, whose message goes into the table, unless the fault was handled. */
  check(seen: Seen): void;
}

export interface Agent {
  run(): Promise<unknown>;
  /** Runs the latest run again in a new rig. Without agentrig, that is one more ordinary run. */
  replay(): Promise<unknown>;
}

export interface Seen {
  readonly result: PromiseSettledResult<unknown>;
  readonly requests: readonly ScriptedRequest[];
  readonly requestTimesMs: readonly number[];
  /** The arguments of each execution of the tool. */
  readonly refunds: readonly Refund[];
}

export const ANSWER = 'Refund issued for order A1.';
export const REFUND: Refund = { orderId: 'A1', amount: 2500 };
export const REFUND_CALL = { name: 'refund', arguments: REFUND };
export const CALL_REFUND: ScriptedReply = { toolCalls: [REFUND_CALL] };

export function assertAnswer({ result }: Seen, expected: unknown = ANSWER): void {
  if (result.status === 'rejected') assert.fail('throws');
  assert.deepEqual(result.value, expected, 'wrong answer');
}

export function assertThrows({ result }: Seen): void {
  assert.equal(result.status, 'rejected', 'no error');
}

export function assertRequests({ requests }: Seen, expected: number): void {
  assert.equal(requests.length, expected, counted(requests.length, 'request'));
}

export function assertOneRefund({ refunds }: Seen): void {
  for (const refund of refunds) assert.deepEqual(refund, REFUND, 'wrong refund');
  assert.equal(refunds.length, 1, counted(refunds.length, 'refund'));
}

/** The model's second request must hold a tool result that says what went wrong. */
export function assertTold({ requests }: Seen, about: RegExp): void {
  assert.match(requests[1]?.toolResults[0] ?? '', about, 'model not told');
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
