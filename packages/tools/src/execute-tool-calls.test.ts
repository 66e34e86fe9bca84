import { executeToolCalls, ToolRegistry } from '@agentrig/tools';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const registryOf = (execute) =>
  new ToolRegistry([{ name: 'wait', schema: { type: 'object' }, execute }]);
const callsOf = (...delays) => delays.map((ms) => ({ id: '', name: 'wait', arguments: { ms } }));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('runs up to the limit at a time, and keeps call order', async () => {
  let [running, most] = [0, 0];
  const registry = registryOf(async ({ ms }) => {
    most = Math.max(most, ++running);
    await wait(ms);
    running--;
    return ms;
  });
  const pending = executeToolCalls(registry, callsOf(50, 10, 30, 5, 1), { concurrency: 3 });
  await vi.advanceTimersByTimeAsync(50);
  expect((await pending).map(({ data }) => data)).toEqual([50, 10, 30, 5, 1]);
  expect(most).toBe(3);
});

test('after an interrupt, running calls end and no more start', async () => {
  const interrupt = { is_bubble_up: true };
  const ended = [];
  const registry = registryOf(async ({ ms }) => {
    if (ms === 0) throw interrupt;
    await wait(ms);
    ended.push(ms);
  });
  const pending = executeToolCalls(registry, callsOf(20, 0, 5), { concurrency: 2 }).catch(
    (thrown) => [thrown, [...ended]],
  );
  await vi.runAllTimersAsync();
  expect(await pending).toEqual([interrupt, [20]]);
  expect(ended).toEqual([20]);
});
