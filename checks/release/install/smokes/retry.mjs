import { retryCall, Throttle } from '@agentrig/retry';
import { expectEqual } from './expect.mjs';

export async function smoke() {
  const policy = { baseDelayMs: 1, deadlineMs: 60_000, throttle: new Throttle() };
  const call = ({ attempt }) => (attempt === 1 ? Promise.reject({ status: 503 }) : attempt);
  expectEqual(await retryCall(call, policy), 2);
}
