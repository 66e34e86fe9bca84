// What the whole rig adds to one model call on each stack, with retries, two budgets and a trace file.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig, type Rig } from '@agentrig/all';
import { scriptedModel } from '@agentrig/providers/testing';
import { loadStack, STACK_TITLES } from '../../integration/faults/load-stack.js';
import { race, report } from '../measure.js';

/** Twenty chunks when streamed. */
const ANSWER = 'Refunds '.repeat(20);
const WARM_UP_CALLS = 1000;
/** The figure is a small difference of two times, so each must be steadier than a ratio needs. */
const ROUNDS = 100;

// In this process, so that no socket's noise is in the difference.
globalThis.fetch = (input, init) => scriptedModel([ANSWER])(input, init);
const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));
const newRig = (): Rig => createRig({ budgetUsd: 1000, trace: folder });

for (const [name, title] of Object.entries(STACK_TITLES)) {
  const stack = await loadStack(name);
  for (const mode of ['text', 'stream'] as const) {
    const setup = { baseURL: 'http://127.0.0.1:1/v1', mode, refund: async () => {} };
    const rig = newRig();
    const contenders = {
      plain: stack({ ...setup, rig: undefined }),
      rigged: stack({ ...setup, rig }),
    };
    const { plain, rigged } = await rig.run({ budgetUsd: 100 }, async () => {
      for (let call = 0; call < WARM_UP_CALLS; call++) {
        const answers = [await contenders.plain(), await contenders.rigged()];
        if (answers.some((answer) => answer !== ANSWER))
          throw new Error(`${title} gave a wrong answer.`);
      }
      return race(contenders, ROUNDS);
    });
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

const rig = newRig();
const { emptyRun } = await race({
  emptyRun: () => rig.run({ id: 'empty', budgetUsd: 1 }, () => {}),
});
report([{ name: 'a run itself, with its budget and file', value: emptyRun / 1e6, unit: 'ms' }]);
rmSync(folder, { recursive: true });
