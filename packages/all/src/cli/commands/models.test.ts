import { PRICES, PRICES_DATE } from '@agentrig/cost';
import { expect, it } from 'vitest';
import { runCaptured } from '../run-captured.test-support.js';

async function idsFor(...filter: string[]): Promise<string[]> {
  const { stdout } = await runCaptured('models', ...filter, '--json');
  return JSON.parse(stdout).models.map(({ id }: { id: string }) => id);
}

it("shows the table's date and the rates", async () => {
  expect((await runCaptured('models', 'GPT-4.1-nano')).stdout.split('\n')).toEqual([
    `Prices of ${PRICES_DATE}, in USD per million tokens`,
    'model         vendor  input  output  cache read  cache write  context',
    expect.stringMatching(/^gpt-4.1-nano {2}openai +0.1 +0.4 +0.025 +- +\d+$/),
    '',
  ]);
});

it('lists everything without a filter', async () => {
  expect(await idsFor()).toEqual(Object.keys(PRICES));
});

it.each([
  ['groq', 'llama-3.3-70b-versatile'],
  ['gpt-35', 'gpt-3.5-turbo'],
  ['openai/gpt-4o-2024-08-06', 'gpt-4o'],
])('finds by %s', async (filter, id) => {
  expect(await idsFor(filter)).toContain(id);
});

it('takes the filter as text, and exits 1 when nothing matches', async () => {
  const { exitCode, stdout } = await runCaptured('models', '.*(');

  expect([exitCode, stdout]).toEqual([
    1,
    `No model matches ".*(" in the prices of ${PRICES_DATE}.\n`,
  ]);
});
