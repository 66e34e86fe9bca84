import { scopedId, type TraceRecord } from '../format.js';
import { DistinctCount } from './distinct-count.js';
import { Durations } from './durations.js';
import { NamedRows } from './named-rows.js';
import { elapsedMs } from './span-tree.js';
import type { TraceSummary, TraceUsage } from './trace-summary.js';
import { type Charge, UsageLedger } from './usage-ledger.js';

/** Sums records one at a time without keeping them. A span must come after what it contains. */
export class SummaryBuilder {
  readonly #counts = { spans: 0, events: 0, errors: 0, unfinished: 0, durationMs: 0 };
  readonly #runs = new DistinctCount();
  readonly #attempts = new DistinctCount();
  readonly #usage = noUsage();
  readonly #byName = new NamedRows(() => ({ count: 0, errors: 0, durations: new Durations() }));
  readonly #byModel = new NamedRows(noUsage);
  readonly #byLabel = new NamedRows(noUsage);
  readonly #ledger = new UsageLedger((charge) => {
    addCharge(this.#usage, charge);
    addCharge(this.#byModel.get(charge.model ?? '(none)'), charge);
    addCharge(this.#byLabel.get(charge.label ?? '(none)'), charge);
  });

  add(record: TraceRecord, isTopLevel: boolean): void {
    const counts = this.#counts;
    const errors = record.status === 'error' ? 1 : 0;
    this.#runs.add(record.run_id);
    this.#attempts.add(scopedId(record));
    this.#ledger.add(record);
    counts.errors += errors;
    if (record.type !== 'span') {
      counts.events++;
      return;
    }
    counts.spans++;
    if (record.status === 'unfinished') counts.unfinished++;
    if (isTopLevel) counts.durationMs += elapsedMs(record);
    const row = this.#byName.get(record.name);
    row.count++;
    row.errors += errors;
    if (record.duration_ms !== undefined) row.durations.add(record.duration_ms);
  }

  finish(): TraceSummary {
    this.#ledger.flush();
    return {
      runs: this.#runs.count(),
      attempts: this.#attempts.count(),
      ...this.#counts,
      durationMs: withoutNoise(this.#counts.durationMs),
      ...tidy(this.#usage),
      byName: this.#byName.toObject(({ count, errors, durations }) => ({
        count,
        errors,
        p50Ms: durations.percentile(50),
        p95Ms: durations.percentile(95),
      })),
      byModel: this.#byModel.toObject(tidy),
      byLabel: this.#byLabel.toObject(tidy),
    };
  }
}

/** Drops the last digits of a sum of decimals, which depend on the order of adding. */
export function withoutNoise(sum: number): number {
  return Number.isInteger(sum) ? sum : Number(sum.toPrecision(12));
}

function noUsage(): TraceUsage {
  return { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0, unpricedCalls: 0 };
}

function addCharge(usage: TraceUsage, { amounts, kind }: Charge): void {
  const [inputTokens = 0, outputTokens = 0, costUsd = 0] = amounts;
  if (kind !== 'remainder') usage.calls++;
  if (kind === 'unpriced') usage.unpricedCalls++;
  usage.inputTokens += inputTokens;
  usage.outputTokens += outputTokens;
  usage.costUsd += costUsd;
}

function tidy(usage: TraceUsage): TraceUsage {
  return { ...usage, costUsd: withoutNoise(usage.costUsd) };
}
