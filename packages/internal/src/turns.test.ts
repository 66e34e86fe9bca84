import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const TIMED_OUT = 'The store did not answer within 100 ms';
const never = () => new Promise(() => {});
const answerAfter = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, 'answer'));

/** Moves the fake clock on by `ms`, and gives each request's answer, its error or `'pending'`. */
async function after(ms, requests) {
  const seen = requests.map(() => 'pending');
  for (const [index, request] of requests.entries()) {
    request.catch((error) => error.message).then((outcome) => seen.splice(index, 1, outcome));
  }
  await vi.advanceTimersByTimeAsync(ms);
  return seen;
}

test('a queue that takes longer than the timeout is served, and leaves no timer', async () => {
  const turns = new Turns(2);
  const requests = Array.from({ length: 20 }, () => turns.take(100, answerAfter(60)));
  expect(await after(600, requests)).toEqual(Array(20).fill('answer'));
  expect(vi.getTimerCount()).toBe(0);
});

test('a silent store fails the whole queue after one timeout, and is used when it is back', async () => {
  const turns = new Turns(2);
  const requests = Array.from({ length: 20 }, () => turns.take(100, never));
  expect(await after(105, requests)).toEqual(Array(20).fill(TIMED_OUT));
  const later = Array.from({ length: 2 }, () => turns.take(100, answerAfter(60)));
  expect(await after(60, later)).toEqual(['answer', 'answer']);
});

test('a request that was sent times out although others are answered, and its late answer is heard', async () => {
  const turns = new Turns(2);
  const onLateAnswer = vi.fn();
  const slow = turns.take(100, answerAfter(300), onLateAnswer);
  for (let n = 0; n < 10; n++) void turns.take(100, answerAfter(30));
  expect(await after(105, [slow])).toEqual([TIMED_OUT]);
  await vi.advanceTimersByTimeAsync(200);
  expect(onLateAnswer).toHaveBeenCalledOnce();
});
