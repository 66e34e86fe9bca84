// One process of the race. It takes the run from the others, and appends to it until it loses it.

import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { JournalStore, RunLease } from '@agentrig/trace';
import { postgresJournal, sqliteJournal } from '@agentrig/trace/sql';
import { Pool } from 'pg';
import postgres from 'postgres';

/** What the test sends. An entry that was acknowledged becomes a line of `ledger`. */
export interface Race {
  readonly driver: 'sqlite' | 'pg' | 'postgres';
  readonly url: string;
  readonly prefix: string;
  readonly ledger: string;
  readonly attempts: number;
  /** Whether it kills itself with a write on its way. */
  readonly dies: boolean;
}

const WRITES_PER_ATTEMPT = 4;

function openJournal({ driver, url, prefix }: Race): JournalStore {
  const options = { prefix, timeoutMs: 30_000, leaseMs: 200 };
  if (driver === 'sqlite') return sqliteJournal(url, options);
  const client = driver === 'pg' ? new Pool({ connectionString: url }) : postgres(url);
  return postgresJournal(client, options);
}

async function attempt(journal: JournalStore, lease: RunLease, ledger: string): Promise<void> {
  const opened = await journal.open(lease, { from: ['running', 'stalled'], setup: '{}' });
  if (!opened.isOwned) throw new Error('The run was refused.');
  for (let write = 0; write < WRITES_PER_ATTEMPT; write++) {
    const offset = opened.entries.length + 2 * write;
    const entries = [offset, offset + 1].map((place) => `${place} ${lease.owner}`);
    if (!(await journal.write(lease, { offset, entries, spentUsd: offset + 2 }))) return;
    appendFileSync(ledger, `${entries.join('\n')}\n`);
    await setTimeout(write % 2);
  }
}

process.on('disconnect', () => process.exit());
process.send?.('ready');
const [race] = (await once(process, 'message')) as [Race];
const journal = openJournal(race);
const leaseOn = (id: string): RunLease => ({ id, tenant: undefined, owner: crypto.randomUUID() });

for (let count = 0; count < race.attempts; count++) {
  await attempt(journal, leaseOn('shared'), race.ledger);
}
if (race.dies) {
  const lease = leaseOn('orphan');
  await journal.open(lease, { from: [], setup: '{}' });
  await journal.write(lease, { offset: 0, entries: ['kept'], spentUsd: 0 });
  void journal.write(lease, { offset: 1, entries: Array(1_000).fill('cut'), spentUsd: 0 });
  await setTimeout(0);
  process.kill(process.pid, 'SIGKILL');
}
process.exit();
