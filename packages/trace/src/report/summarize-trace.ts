import type { TraceRecord } from '../format.js';
import { type RunTree, runTrees, type TreeRow } from './span-tree.js';
import { SummaryBuilder } from './summary-builder.js';
import type { TraceSummary } from './trace-summary.js';

/**
 * Totals for runs, time, tokens and cost, and percentiles for each span name. Nested spans are not
 * counted twice. Given what `readTrace` streams, it keeps no records and returns a promise.
 *
 * @example
 * const { costUsd, byName } = summarizeTrace(await loadTrace('runs/ticket-42.jsonl'));
 */
export function summarizeTrace(records: Iterable<TraceRecord>): TraceSummary;
export function summarizeTrace(records: AsyncIterable<TraceRecord>): Promise<TraceSummary>;
export function summarizeTrace(
  records: Iterable<TraceRecord> | AsyncIterable<TraceRecord>,
): TraceSummary | Promise<TraceSummary> {
  return isStream(records) ? summarizeStream(records) : summarizeTrees(runTrees(records));
}

export function summarizeTrees(trees: readonly RunTree[]): TraceSummary {
  const builder = new SummaryBuilder();
  for (const { rows } of trees) {
    const open: TreeRow[] = [];
    const closeDownTo = (depth: number): void => {
      for (const row of open.splice(depth).reverse()) builder.add(row.record, row.depth === 0);
    };
    for (const row of rows) {
      closeDownTo(row.depth);
      open.push(row);
    }
    closeDownTo(0);
  }
  return builder.finish();
}

async function summarizeStream(records: AsyncIterable<TraceRecord>): Promise<TraceSummary> {
  const builder = new SummaryBuilder();
  for await (const record of records) builder.add(record, record.parent_id === undefined);
  return builder.finish();
}

function isStream(records: unknown): records is AsyncIterable<TraceRecord> {
  return typeof records === 'object' && records !== null && Symbol.asyncIterator in records;
}
