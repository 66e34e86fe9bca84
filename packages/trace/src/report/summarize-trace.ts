import type { TraceRecord } from '../format.js';
import { innermostFirst, type RunTree, runTrees } from './span-tree.js';
import { SummaryBuilder } from './summary-builder.js';
import type { TraceSummary } from './trace-summary.js';

/**
 * Totals for runs, time, tokens and cost, and percentiles for each span name. Nothing is counted
 * twice: a span's tokens and cost are taken to include those of the records inside it, and a
 * `cost.recorded` event next to a span with the same token counts is the same call.
 *
 * Given the stream from `readTrace`, it keeps no records and returns a promise. It then counts
 * twice the tokens of a span that outlives a parent that also states them, and leaves out the time
 * of a span whose parent is not in the file.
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
  for (const tree of trees) {
    for (const { record, depth } of innermostFirst(tree)) builder.add(record, depth === 0);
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
