import { scopedId, type TraceRecord } from '../../format.js';
import { innermostFirst, type RunTree } from '../span-tree.js';
import { type Charge, UsageLedger } from '../usage-ledger.js';
import { AttemptReader, type ReadAttempt, textOf } from './attempt-reader.js';
import type { RunSummary } from './run-summary.js';
import {
  addSpending,
  noSpending,
  type Spending,
  type SpendingRow,
  SpendingTable,
  spendingOf,
  totalSpending,
} from './spending.js';

/** The runs in some traces, and what they spent. */
export interface RunsSummary {
  /** The newest first. */
  readonly runs: RunSummary[];
  /** One row for each tenant, day, model and label that occur together. */
  readonly spending: SpendingRow[];
}

/** Options of `RunsBuilder`. */
export interface RunsBuilderOptions {
  /** The day that a time belongs to. Default: its day in UTC. */
  readonly dayOf?: ((time: number) => string) | undefined;
  /** Whether a cost of that time goes into the rows of spending. A run's own total has them all. */
  readonly countsCostAt?: ((time: number | undefined) => boolean) | undefined;
  /** Whether to keep this tenant's runs. Spending is summed either way. */
  readonly keepsRunsOf?: ((tenant: string | undefined) => boolean) | undefined;
}

interface OpenAttempt {
  readonly reader: AttemptReader;
  readonly total: Spending;
  /** A release's records name the tenant only on the run's span, which comes last. */
  readonly rows: SpendingTable;
}

type Attempt = ReadAttempt & { readonly total: Spending };

/**
 * Sums records into runs one at a time, and keeps a few figures for each run but no record. A span
 * must come after what it contains, as it does from `readTrace`.
 */
export class RunsBuilder {
  readonly #options: RunsBuilderOptions;
  readonly #open = new Map<string, OpenAttempt>();
  readonly #runs = new Map<string, Attempt[]>();
  readonly #spending = new SpendingTable();
  readonly #ledger = new UsageLedger((charge) => this.#addCharge(charge));

  constructor(options: RunsBuilderOptions = {}) {
    this.#options = options;
  }

  /** Takes the next record, and the file that it is from. */
  add(record: TraceRecord, file?: string): void {
    const key = scopedId(record);
    let attempt = this.#open.get(key);
    if (!attempt) {
      const reader = new AttemptReader(record, file);
      attempt = { reader, total: noSpending(), rows: new SpendingTable() };
      this.#open.set(key, attempt);
    }
    attempt.reader.add(record);
    this.#ledger.add(record);
  }

  /** Lets go of what was needed to read the attempts so far. Call it after each of many files. */
  endFile(): void {
    this.#ledger.flush();
    for (const { reader, total, rows } of this.#open.values()) {
      const attempt = { ...reader.finish(), total };
      const { id, tenant } = attempt.run;
      for (const row of rows.rows()) this.#spending.add({ ...row, tenant: row.tenant ?? tenant });
      if (this.#options.keepsRunsOf?.(tenant) === false) continue;
      const key = JSON.stringify([tenant, id]);
      this.#runs.set(key, [...(this.#runs.get(key) ?? []), attempt]);
    }
    this.#open.clear();
  }

  /** Sums up, once every record has been added. */
  finish(): RunsSummary {
    this.endFile();
    const runs = Array.from(this.#runs.values(), summarizeRun);
    runs.sort((a, b) => byStart(b, a) || (a.id < b.id ? 1 : -1));
    return { runs, spending: this.#spending.rows() };
  }

  #addCharge(charge: Charge): void {
    const { record, model, label } = charge;
    const { dayOf = dayInUtc, countsCostAt } = this.#options;
    const attempt = this.#open.get(scopedId(record));
    if (!attempt) return;
    const spending = spendingOf(charge);
    addSpending(attempt.total, spending);
    const parsed = Date.parse(record.ts);
    const time = Number.isNaN(parsed) ? undefined : parsed;
    if (countsCostAt?.(time) === false) return;
    const day = time === undefined ? undefined : dayOf(time);
    attempt.rows.add({ tenant: textOf(record.tenant), day, model, label, ...spending });
  }
}

/** For records that are all at hand, as `runTrees` has arranged them. */
export function summarizeRuns(trees: readonly RunTree[]): RunsSummary {
  const builder = new RunsBuilder();
  for (const tree of trees) {
    for (const { record } of innermostFirst(tree)) builder.add(record);
    builder.endFile();
  }
  return builder.finish();
}

function summarizeRun(unsorted: readonly Attempt[]): RunSummary {
  const attempts = unsorted.toSorted(byStart);
  const last = attempts.reduce((_earlier, later) => later);
  const { run, status, error, cause } = last;
  // A resumed attempt is served every earlier result, so it meets again what is still unknown.
  const telling = last.isResume ? [last] : attempts;
  return {
    ...run,
    status,
    ...(error !== undefined && { error, cause }),
    startedAt: attempts[0]?.startedAt,
    updatedAt: last.startedAt === undefined ? undefined : last.startedAt + last.durationMs,
    durationMs: attempts.reduce((sum, { durationMs }) => sum + durationMs, 0),
    ...totalSpending(attempts.map(({ total }) => total)),
    attempts: attempts.map(({ run, retries, unknownOutcomes, total, ...attempt }) => ({
      ...attempt,
      costUsd: totalSpending([total]).costUsd,
    })),
    retries: attempts.reduce((sum, { retries }) => sum + retries, 0),
    unknownOutcomes: [...new Set(telling.flatMap(({ unknownOutcomes }) => unknownOutcomes))],
  };
}

function byStart(a: Pick<RunSummary, 'startedAt'>, b: Pick<RunSummary, 'startedAt'>): number {
  return (a.startedAt ?? 0) - (b.startedAt ?? 0);
}

function dayInUtc(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
