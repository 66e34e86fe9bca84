// Groups records into runs, each with its line in the table and its waterfall.

import { ATTEMPT, type TraceRecord } from '../format.js';
import type { RunSummary } from '../report/runs/run-summary.js';
import { summarizeRuns } from '../report/runs/runs-builder.js';
import { innermostFirst, type RunTree, runTrees } from '../report/span-tree.js';
import { type Charge, UsageLedger } from '../report/usage-ledger.js';
import type { CallContent } from './call-content.js';
import type { PageRow, PageRun, PageSpending } from './page-data.js';
import { runRows } from './run-rows.js';

export function pageRuns(
  records: Iterable<TraceRecord>,
  content: CallContent | undefined,
): { run: PageRun; rows: PageRow[] }[] {
  const trees = runTrees(content ? [...records, ...content.extraRecords] : records);
  const byAttempt = new Map(
    trees.map((tree) => {
      const first = tree.rows[0]?.record;
      return [`${first?.[ATTEMPT] ?? ''}\n${first?.run_id}`, tree];
    }),
  );
  return summarizeRuns(trees).runs.map((run) => {
    const attempts = run.attempts.flatMap((summary) => {
      const tree = byAttempt.get(`${summary.id}\n${run.id}`);
      return tree ? { summary, tree, charges: chargesIn(tree) } : [];
    });
    const own = attempts.map(({ tree }) => tree);
    return { run: pageRun(run, own), rows: runRows(attempts, content) };
  });
}

function chargesIn(tree: RunTree): Charge[] {
  const charges: Charge[] = [];
  const ledger = new UsageLedger((charge) => charges.push(charge));
  for (const { record } of innermostFirst(tree)) ledger.add(record);
  ledger.flush();
  return charges;
}

function pageRun(run: RunSummary, trees: readonly RunTree[]): PageRun {
  const { id, tenant = '', status, error, cause, startedAt, durationMs, retries } = run;
  return {
    id,
    tenant,
    status,
    error,
    cause,
    startedAt,
    durationMs,
    attempts: trees.length,
    retries,
    unknownOutcomes: run.unknownOutcomes,
    hasModelCall: trees.some(({ rows }) =>
      rows.some(({ record }) => record.name === 'llm_call' && record.status === 'ok'),
    ),
    spending: spendingIn(trees),
  };
}

/** The page sums these again for whichever runs pass its filters. */
function spendingIn(trees: readonly RunTree[]): PageSpending[] {
  return summarizeRuns(trees).spending.map((row) => {
    const { tenant = '', day = '', model = '', label = '' } = row;
    return { ...row, tenant, day, model, label };
  });
}
