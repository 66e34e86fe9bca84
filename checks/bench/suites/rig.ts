// What the whole rig adds to one model call on each stack: a run, retries, a budget and a trace file.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig } from '@agentrig/all';
import { scriptedModel } from '@agentrig/providers/testing';
import { loadStack, STACK_TITLES } from '../../faults/load-stack.js';
import { race, report } from '../measure.js';

/** Twenty chunks when streamed. */
const ANSWER = 'Refunds '.repeat(20);
const WARM_UP_CALLS = 500;

// In this process, so that no socket's noise is in the difference.
globalThis.fetch = (input, init) => scriptedModel([ANSWER])(input, init);
const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));

for (const [name, title] of Object.entries(STACK_TITLES)) {
  const stack = await loadStack(name);
  for (const mode of ['text', 'stream'] as const) {
    const setup = { baseURL: 'http://127.0.0.1:1/v1', mode, refund: async () => {} };
    const rig = createRig({ budgetUsd: 1000, trace: folder });
    const agent = stack({ ...setup, rig });
    const contenders = {
      plain: stack({ ...setup, rig: undefined }),
      rigged: () => rig.run({ id: name, budgetUsd: 1 }, agent),
    };
    for (const run of Object.values(contenders)) {
      for (let call = 0; call < WARM_UP_CALLS; call++) {
        if ((await run()) !== ANSWER) throw new Error(`${title} gave a wrong answer.`);
      }
    }
    const { plain, rigged } = await race(contenders);
    report([
      {
        name: `${title}, ${mode === 'text' ? 'whole' : 'streamed'}`,
        value: (rigged - plain) / 1e6,
        unit: 'ms added',
        target: { atMost: 1 },
        detail: `${(rigged / plain).toFixed(2)}x the stack's own ${(plain / 1e6).toFixed(2)} ms`,
      },
    ]);
  }
}
rmSync(folder, { recursive: true });
