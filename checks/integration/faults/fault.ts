import assert from 'node:assert/strict';
import type { Rig, RigEvent, RigOptions } from '@agentrig/all';
import type { Script, ScriptedReply, ScriptedRequest } from '@agentrig/providers/testing';
import {
  type AgentVariant,
  type Mode,
  type Refund,
  STACKS,
  type Stack,
  type StackName,
} from './stack.js';

/** One row of the matrix. One that has state, or differs by stack or mode, makes its trial in `setUp`. */
export type Fault = Row & (Trial | { setUp(cell: Cell): Trial });

interface Row {
  readonly name: string;
  /** A cell is handled if it is in each of these. Default: `'text'`. */
  readonly mode?: Mode | readonly Mode[];
  /** The stacks that can meet the fault. Default: all that have a client for the agent's models. */
  readonly stacks?: readonly StackName[];
}

/** A stack runs on its defaults, with its own features tuned, or with agentrig. */
export type Variant = 'defaults' | 'tuned' | 'rigged';

export interface Cell {
  readonly stack: StackName;
  readonly mode: Mode;
}

/** One agent's encounter with one server. */
export interface Trial {
  readonly script: Script;
  /** Answers in the script's place, or changes what `play` gives. */
  readonly server?: (
    received: Received,
    play: () => Promise<Response>,
  ) => Response | Promise<Response>;
  readonly agent?: AgentVariant;
  /** Builds the agent, if the stack's usual one cannot meet the fault. */
  readonly build?: Stack;
  /** Default: it succeeds. */
  readonly refund?: () => Promise<unknown>;
  /** What the rig needs for this fault, beyond what every row gives it. A tuned stack gets its timeouts. */
  readonly rig?: RigOptions;
  /** The variants whose verdict a busy machine could change. They start after the other cells. */
  readonly timedIn?: readonly Variant[];
  /** Default: one run. */
  readonly scenario?: (agent: Agent) => Promise<unknown>;
  /** Fails an assertion, whose message goes into the table, unless the fault was handled. */
  check(seen: Seen): void;
  /** What agentrig must do besides. In a compared row, `check` asks only for the outcome that a user needs. */
  checkRig?(seen: Seen): void;
  /** What differs in a second trial, which shows that the same thing without the fault is untouched. */
  readonly control?: Partial<Trial> & Pick<Trial, 'check'>;
}

export interface Agent {
  /** Absent when the stack runs without agentrig. */
  readonly rig?: Rig;
  run(): Promise<unknown>;
  /** Tries the latest run's task again, as a queue would. A tuned stack may resume it. */
  retry(): Promise<unknown>;
  /** Replays the latest run in a new rig. Without agentrig, this is the same as `retry`. */
  replay(): Promise<unknown>;
}

/** An HTTP request that reached the server. */
export interface Received {
  /** Counts from 0. */
  readonly index: number;
  readonly timeMs: number;
  readonly request: Request;
  /** Its body. */
  readonly text: string;
}

export interface Seen extends Cell {
  readonly result: PromiseSettledResult<unknown>;
  /** The requests that the script answered. */
  readonly requests: readonly ScriptedRequest[];
  readonly received: readonly Received[];
  /** The arguments of each execution of the tool. */
  readonly refunds: readonly Refund[];
  readonly events: readonly RigEvent[];
  /** What the rig counted. */
  readonly spentUsd: number;
}

export const WHOLE_AND_STREAMED: readonly Mode[] = ['text', 'stream'];
export const FRAMEWORKS: readonly StackName[] = (Object.keys(STACKS) as StackName[]).filter(
  (name) => name !== 'raw-sdk',
);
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

export function assertRequests({ received }: Seen, expected: number): void {
  assert.equal(received.length, expected, counted(received.length, 'request'));
}

export function assertEvent({ events }: Seen, type: RigEvent['type'], isExpected = true): void {
  const wasSent = events.some((event) => event.type === type);
  assert.equal(wasSent, isExpected, `${wasSent ? 'a' : 'no'} ${type} event`);
}

export function assertSpent({ spentUsd }: Seen, billedUsd: number): void {
  assert.ok(Math.abs(spentUsd - billedUsd) < 1e-9, `counts $${spentUsd} of $${billedUsd}`);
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
