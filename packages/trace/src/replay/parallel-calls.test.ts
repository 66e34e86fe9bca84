import { setImmediate } from 'node:timers/promises';
import type { CallTape } from '@agentrig/trace/replay';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { never } from '../scratch.test-support.js';
import { record, tool } from './record.test-support.js';

async function after<Value>(turns: number, value: Value): Promise<Value> {
  for (let turn = 0; turn < turns; turn++) await setImmediate();
  return value;
}

test('a program that appends results as they arrive replays', async () => {
  const delays = fc.array(fc.array(fc.nat(4), { maxLength: 3 }), { maxLength: 5 });
  const property = fc.asyncProperty(delays, async (workers) => {
    const program = async (tape: CallTape) => {
      const messages: string[] = [];
      const work = async (steps: number[], worker: number) => {
        for (const [step, turns] of steps.entries()) {
          messages.push(
            await tape.call(tool([worker, step]), () => after(turns, `${worker}.${step}`)),
          );
        }
      };
      await Promise.all(workers.map(work));
      return tape.call(tool(messages), () => messages);
    };
    const { tape, result } = await record(program);
    expect(await tape.run(() => program(tape))).toEqual(result);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a race has the same winner, with no timer', async () => {
  const program = (tape: CallTape) =>
    Promise.race([
      tape.call(tool('hung'), never),
      tape.call(tool('quick'), () => after(1, 'quick')),
    ]);
  const { tape } = await record(program);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  expect(await tape.run(() => program(tape))).toBe('quick');
});

test('calls may be made one by one in any order, with their keys in any order', async () => {
  const ids = [...Array(500).keys()];
  const { tape } = await record((recorder) =>
    Promise.all(ids.map((id) => recorder.call(tool({ id, page: 1, note: undefined }), () => id))),
  );
  for (const id of ids.reverse()) expect(await tape.call(tool({ page: 1, id }))).toBe(id);
  tape.finish();
});

test('parallel calls that differ only in a secret keep their own outcomes', async () => {
  const balances = (tape: CallTape, tokens: string[]) =>
    Promise.all(tokens.map((token) => tape.call(tool({ token }), () => after(1, token.length))));
  const recordThree = () =>
    record((recorder) => balances(recorder, ['hunter', 'hunter2', 'hunter33']));
  const { tape, text } = await recordThree();
  expect(text).not.toContain('hunter');
  // Recordings on disk hold these, so a later release must compute the same.
  expect(text.match(/(?<="secret_hint":)\d+/g)).toMatchInlineSnapshot(`
    [
      "1787",
      "28530",
      "38063",
    ]
  `);
  expect(await balances(tape, ['hunter33', 'hunter', 'hunter2'])).toEqual([8, 6, 7]);
  // With stand-ins for the secrets, the recorded order decides.
  expect(await balances((await recordThree()).tape, ['x', 'y', 'z'])).toEqual([6, 7, 8]);
});

test('nothing is stored about a secret that no parallel call must be told from', async () => {
  const { text } = await record(async (recorder) => {
    const login = (password: string) => recorder.call(tool({ password }), () => after(1, 'ok'));
    await login('first');
    await Promise.all([login('second'), login('second')]);
  });
  expect(text).not.toContain('secret_hint');
});
