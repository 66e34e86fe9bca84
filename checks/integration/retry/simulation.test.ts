import { expect, it } from 'vitest';
import { CALLERS, CONTENDERS, SCENARIOS, simulate } from './simulation.js';

const outage = SCENARIOS['a 30-second outage'];
const limited = SCENARIOS['a limit of 50 requests a second'];

it('multiplies the load of an outage without a Throttle', async () => {
  expect((await simulate(outage, CONTENDERS.retryCall)).requests).toBeGreaterThan(3 * CALLERS);
});

it.each([
  'retryCall with Throttle',
  "retryCall with Throttle, whenOpen: 'wait'",
  'retryCall with Throttle, no breaker',
] as const)('adds at most a fifth in an outage: %s', async (name) => {
  for (const seed of [7, 1234, 987_654]) {
    const { requests } = await simulate(outage, CONTENDERS[name], seed);
    expect(requests).toBeLessThanOrEqual(1.2 * CALLERS);
  }
});

it('completes nearly every call through an outage if callers wait', async () => {
  const tally = await simulate(outage, CONTENDERS["retryCall with Throttle, whenOpen: 'wait'"]);
  expect(tally.completed).toBeGreaterThanOrEqual(0.99 * CALLERS);
});

it('completes every call under a rate limit, the same way for the same seed', async () => {
  const tally = await simulate(limited, CONTENDERS['retryCall with Throttle']);
  expect(tally.completed).toBe(CALLERS);
  expect(tally.requests).toBeLessThan(1.5 * CALLERS);
  expect(await simulate(limited, CONTENDERS['retryCall with Throttle'])).toEqual(tally);
});
