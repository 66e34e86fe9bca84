import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { Budget, type BudgetStore } from '@agentrig/cost';
import { sqliteBudgetStore } from '@agentrig/cost/sql';
import { expect, it, onTestFinished } from 'vitest';
import { cents, testTracker } from '../calls.test-support.js';

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-budgets-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Spends ten cents, and gives all that has been spent. */
async function spend(store: BudgetStore): Promise<number> {
  const budget = new Budget({ limitUsd: 1, key: 'k', store });
  testTracker({ budgets: [budget] }).tracker.record('m', cents(10));
  return (await budget.status()).spentUsd;
}

it('gives one store for one file, before it exists and after', async () => {
  const path = join(newFolder(), 'a.db');
  const store = sqliteBudgetStore(path);
  expect(sqliteBudgetStore(relative('.', path))).toBe(store);
  await spend(store);

  expect(sqliteBudgetStore(path)).toBe(store);
  expect(sqliteBudgetStore(path, { prefix: 'other' })).not.toBe(store);
});

it('gives a new database for each :memory:', async () => {
  const stores = [sqliteBudgetStore(':memory:'), sqliteBudgetStore(':memory:')];

  expect(await Promise.all(stores.map(spend))).toEqual([0.1, 0.1]);
});

it('leaves a deleted file behind, also when another has taken its place', async () => {
  const folder = newFolder();
  const path = join(folder, 'a.db');
  const first = sqliteBudgetStore(path);
  await spend(first);
  rmSync(folder, { recursive: true });
  const second = sqliteBudgetStore(path);
  expect(await spend(second)).toBe(0.1);

  rmSync(folder, { recursive: true });
  await spend(sqliteBudgetStore(path, { timeoutMs: 50_000 }));
  const third = sqliteBudgetStore(path);
  expect(new Set([first, second, third]).size).toBe(3);
  expect(await spend(third)).toBe(0.2);
});
