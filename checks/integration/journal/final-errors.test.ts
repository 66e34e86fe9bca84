import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as agentrig from '@agentrig/all';
import { BrokenToolCallError } from '@agentrig/all/langchain';
import { describe, expect, test } from 'vitest';

// DBOS does not export the functions by which it stores a step's error.
const require = createRequire(import.meta.url);
const dbos = require(join(dirname(require.resolve('@dbos-inc/dbos-sdk')), 'serialization.js'));

const { classifyError } = agentrig;
const outage = Object.assign(new Error('Service unavailable'), { status: 503 });
const run = { id: 'ticket-42', tenant: undefined };
const divergence = { call: { kind: 'tool', name: 'refund' }, path: '$' };

/** The arguments of each class that needs more than a text. */
const ARGUMENTS = {
  BudgetExceededError: [1, 0.5],
  BudgetStoreError: ['reserve', outage],
  FallbackExhaustedError: [[{ candidate: 0, kind: 'overloaded', error: outage }], outage],
  HostedToolError: [['mcp'], outage],
  JournalError: ['store_failed', 'The store is down.', { cause: outage }],
  ReplayDivergenceError: ['It differs.', divergence],
  RetryExhaustedError: ['max_attempts', [outage]],
  RunChangedError: [run, '$', 'it differs.'],
  RunPausedError: [run, [{ id: '1', kind: 'approval', toolName: 'refund', args: { cents: 1n } }]],
  StructuredOutputError: [[], new agentrig.JsonParseError('Cut off.', 'truncated', 0)],
  ToolCallError: ['refund', { success: false, reason: 'outcome-unknown', error: 'It timed out.' }],
  UnguardedToolError: [['refund']],
};

const errors = Object.entries({ ...agentrig, BrokenToolCallError })
  .filter(([, value]) => value?.prototype instanceof Error)
  .map(([name, Class]) => [name, new Class(...(ARGUMENTS[name] ?? ['text'])), Class]);

const viaJson = (error) => JSON.parse(JSON.stringify(error));

async function viaDbos(error) {
  const { serializedValue, serialization } = await dbos.serializeResError(error, dbos.DBOSJSON);
  return dbos.deserializeResError(serializedValue, serialization, dbos.DBOSJSON);
}

describe.each(errors)('%s', (name, error, Class) => {
  const { retryable } = classifyError(error);

  test.each([viaJson, viaDbos])('keeps its name, its code and its finality %o', async (copy) => {
    const copied = await copy(error);
    expect(Class.find(copied)).toMatchObject({ name, code: error.code });
    expect(copied.retryable).toBe(error.retryable);
    expect(classifyError(copied).retryable).toBe(retryable);
  });

  test('is classified alike after structuredClone, also inside another error', () => {
    const wrapped = new Error('The step failed.', { cause: error });
    const copies = [error, wrapped].map((one) => classifyError(structuredClone(one)).retryable);
    expect(copies).toEqual([retryable, retryable]);
    if (error.retryable === false) expect(retryable).toBe(false);
  });
});

test("another library's error with one of our names is not taken for ours", () => {
  const theirs = Object.assign(new Error('Busy.'), { name: 'ToolCallError', status: 503 });
  expect(classifyError(theirs)).toMatchObject({ retryable: true });
});
