import { expect, test } from 'vitest';
import type { Exchange } from './exchange.js';
import { PROBES } from './probes.js';
import { chooseTargets } from './targets.js';

const usage = { inputTokens: 20, outputTokens: 5 };
const charge: Exchange['charge'] = {
  type: 'cost.recorded',
  model: 'own',
  label: undefined,
  costUsd: 0.00009,
  estimated: false,
  ...usage,
};

// No server can cause these, since they are faults of the metering itself.
test.each([
  ['nothing', undefined, 'No cost was counted.'],
  ['other counts', { ...charge, outputTokens: 0 }, expect.stringContaining('other counts')],
  ['the counts of the reply', charge, undefined],
])('judges a call for which the budget was charged %s', (_, charge, fault) => {
  const [target] = chooseTargets({ baseUrl: 'http://127.0.0.1' });
  const exchange: Exchange = {
    answer: {
      reading: { text: 'marmalade', toolCalls: [], finishReason: 'stop', messages: [], usage },
      totalTokens: 25,
    },
    attempts: 1,
    charge,
    costUsd: charge?.costUsd ?? 0,
  };
  expect(PROBES[0].judge(exchange, target).faults).toEqual({ priced: fault });
});
