import assert from 'node:assert/strict';
import type { ScriptedFailure, ScriptedFault } from '@agentrig/providers/testing';
import { ANSWER, assertAnswer, assertRequests, assertThrows, type Fault } from '../fault.js';

const STALL_MS = 2000;
const HINT_MS = 3000;
/** Timers may fire a moment early by another clock. */
const TIMER_SLACK_MS = 20;

export const providerFaults: readonly Fault[] = [
  healsAfterHint('429 with `Retry-After`', { status: 429, headers: { 'retry-after': '3' } }),
  healsAfterHint('429 with the wait only in its text, which mentions billing', {
    status: 429,
    message:
      'Rate limit reached on requests per min (RPM): Limit 3, Used 3, Requested 1. Please try again in 3s. To raise the limit, add a payment method at /account/billing.',
  }),
  neverHeals('`Retry-After` past the deadline', 1, {
    status: 429,
    headers: { 'retry-after': '90' },
  }),
  neverHeals('`insufficient_quota`', 1, {
    status: 429,
    code: 'insufficient_quota',
    message: 'You exceeded your current quota, please check your plan and billing details.',
  }),
  neverHeals('503 for ever', 3, { status: 503 }),
  neverHeals('Context overflow', 1, {
    status: 400,
    code: 'context_length_exceeded',
    message:
      "This model's maximum context length is 128000 tokens. Your messages resulted in 131000 tokens.",
  }),
  {
    name: 'Stream stalls before any text',
    mode: 'stream',
    script: [{ text: ANSWER, fault: 'stall' }, ANSWER],
    rig: { retry: { stallMs: STALL_MS } },
    timedIn: ['tuned'],
    check: (seen) => assertAnswer(seen),
  },
  neverInPart('Stream stalls after some text', 'stall'),
  neverInPart('Stream ends early but cleanly', 'end-early'),
];

/** The server refuses every request until the wait is over, so any backoff that outlasts it will do. */
function healsAfterHint(name: string, failure: ScriptedFailure): Fault {
  return {
    name,
    setUp() {
      let healsAtMs: number | undefined;
      return {
        script() {
          healsAtMs ??= performance.now() + HINT_MS - TIMER_SLACK_MS;
          return performance.now() < healsAtMs ? failure : ANSWER;
        },
        timedIn: ['defaults', 'tuned'],
        check: (seen) => assertAnswer(seen),
        checkRig: (seen) => assertRequests(seen, 2),
      };
    },
  };
}

/** A refused request costs nothing, so only agentrig is held to a number of them. */
function neverHeals(name: string, rigRequests: number, failure: ScriptedFailure): Fault {
  return {
    name,
    script: () => failure,
    check(seen) {
      assert.ok(seen.requests.length > 0, 'no request');
      assertThrows(seen);
    },
    checkRig: (seen) => assertRequests(seen, rigRequests),
  };
}

function neverInPart(name: string, fault: ScriptedFault): Fault {
  return {
    name,
    mode: 'stream',
    script: [{ text: ANSWER, fault, afterChunks: 1 }, ANSWER],
    rig: { retry: { stallMs: STALL_MS } },
    timedIn: ['tuned'],
    check({ result, requests }) {
      assert.ok(requests.length > 0, 'no request');
      if (result.status === 'fulfilled') assert.equal(result.value, ANSWER, 'part as success');
    },
    // Or a stack that failed every stream would pass.
    control: { script: [ANSWER], check: (seen) => assertAnswer(seen) },
  };
}
