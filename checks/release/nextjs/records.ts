import { join } from 'node:path';
import { Budget, createRig, loadTrace } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import Database from 'libsql';
import { eventually } from './eventually.js';

export type Records = ReturnType<typeof recordsIn>;

/** What the app has written to its databases and its trace, as another process reads it. */
export function recordsIn(directory: string) {
  const state = sqliteState(join(directory, 'data/agentrig.db'));
  const { runs } = createRig({ state });

  async function spans(runId: string, name: string) {
    const records = await loadTrace(join(directory, 'data/trace.jsonl'));
    return records
      .filter((one) => one.run_id === runId && one.type === 'span' && one.name === name)
      .filter(({ status }) => status !== 'unfinished');
  }

  return {
    spans,
    /** Waits until that many attempts of the run have ended. */
    async ended(id: string, { tenant = 'acme', attempts = 1 } = {}) {
      const span = await eventually(
        `attempt ${attempts} of the run has ended`,
        async () => (await spans(id, 'run'))[attempts - 1],
      );
      const run = await runs.get(id, { tenant });
      if (!run) throw new Error(`${tenant} has no run '${id}'.`);
      return { run, span };
    },
    run: (id: string, tenant: string) => runs.get(id, { tenant }),
    budget(tenant: string) {
      const key = `tenant:${tenant}`;
      return new Budget({ limitUsd: 5, period: 'day', key, store: state.budgets }).status();
    },
    refunds(orderId: string) {
      const payments = new Database(join(directory, 'data/payments.db'));
      try {
        const rows = payments.prepare('SELECT * FROM refunds WHERE orderId = ?').all(orderId);
        return rows as { key: string; cents: number }[];
      } finally {
        payments.close();
      }
    },
  };
}
