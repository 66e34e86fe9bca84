import { type RetryContext, retryCall } from '@agentrig/retry';
import { ExponentialBackoff, handleAll, retry } from 'cockatiel';
import pRetry from 'p-retry';
import { CALLERS, CONTENDERS, SCENARIOS, simulate } from '../../integration/retry/simulation.js';
import { race, report } from '../measure.js';

const call = async ({ signal }: RetryContext): Promise<boolean> => signal.aborted;
const policy = { maxAttempts: 3, baseDelayMs: 500 };
const cockatiel = retry(handleAll, { maxAttempts: 2, backoff: new ExponentialBackoff() });

const ns = await race({
  retryCall: () => retryCall(call, policy),
  cockatiel: () => cockatiel.execute(call),
  'p-retry': () => pRetry(async () => false, { retries: 2 }),
});
report([
  {
    name: 'a successful retryCall',
    value: ns.retryCall / ns.cockatiel,
    unit: "x cockatiel's retry",
    target: { atMost: 1 },
    detail: Object.entries(ns)
      .map(([name, time]) => `${name} ${Math.round(time)} ns`)
      .join(', '),
  },
]);

for (const [title, scenario] of Object.entries(SCENARIOS)) {
  console.log(`\n  ${CALLERS} callers and ${title}, on virtual time\n`);
  console.log('  | Client | Requests sent | Calls completed | Seconds |\n  |---|---|---|---|');
  for (const [name, createCaller] of Object.entries(CONTENDERS)) {
    const { requests, completed, seconds } = await simulate(scenario, createCaller);
    console.log(`  | ${name} | ${requests} | ${completed} | ${seconds} |`);
  }
}
