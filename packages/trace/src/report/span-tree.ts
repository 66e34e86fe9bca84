import { mustBe } from '@agentrig/internal/arguments';
import { OPEN_MS, scopedId, type TraceRecord } from '../format.js';
import { groupBy } from '../group-by.js';

export interface TreeRow {
  readonly record: TraceRecord;
  readonly depth: number;
}

/** One use of a run id, with each span followed by what it contains. */
export interface RunTree {
  /** The run id, and which attempt this is where there are several. */
  readonly title: string;
  readonly rows: readonly TreeRow[];
  readonly startMs: number;
}

/** The records of each attempt, nested under their spans. */
export function runTrees(records: Iterable<TraceRecord>): RunTree[] {
  if (typeof records !== 'object' || !(records && Symbol.iterator in records)) {
    throw mustBe('records', 'the records that loadTrace resolves to', records);
  }
  const attempts = [...groupBy(records, (record) => scopedId(record)).values()];
  const runs = groupBy(attempts, ([first]) => first?.run_id ?? '');
  return [...runs].flatMap(([runId, ofRun]) =>
    ofRun.map((attempt, index) => ({
      title: ofRun.length > 1 ? `${runId} (attempt ${index + 1} of ${ofRun.length})` : runId,
      rows: depthFirst(attempt.sort((a, b) => a.seq - b.seq)),
      startMs: attempt.reduce(
        (first, { ts }) => Math.min(first, Date.parse(ts) || first),
        Infinity,
      ),
    })),
  );
}

/** A tree's rows with each span after what it contains, as whatever sums them needs. */
export function* innermostFirst({ rows }: RunTree): Generator<TreeRow> {
  const open: TreeRow[] = [];
  for (const row of rows) {
    yield* open.splice(row.depth).reverse();
    open.push(row);
  }
  yield* open.reverse();
}

/** A span's duration or, if it never ended, how long it is known to have run. */
export function elapsedMs(record: TraceRecord): number {
  const openMs = record[OPEN_MS];
  return record.duration_ms ?? (typeof openMs === 'number' ? openMs : 0);
}

function depthFirst(records: readonly TraceRecord[]): TreeRow[] {
  const spanIds = new Set(
    records.flatMap(({ type, span_id }) => (type === 'span' && span_id) || []),
  );
  const children = groupBy(records, (record) => record.parent_id);
  const rows = new Map<TraceRecord, TreeRow>();
  const visit = (root: TraceRecord): void => {
    const stack = [{ record: root, depth: 0 }];
    for (let row = stack.pop(); row; row = stack.pop()) {
      const { record, depth } = row;
      if (rows.has(record)) continue;
      rows.set(record, row);
      if (record.type !== 'span' || !record.span_id) continue;
      for (const child of children.get(record.span_id)?.reverse() ?? []) {
        stack.push({ record: child, depth: depth + 1 });
      }
      children.delete(record.span_id);
    }
  };
  records.filter(({ parent_id }) => !parent_id || !spanIds.has(parent_id)).forEach(visit);
  // Spans of an edited file may name each other as parent, and no root leads to them.
  if (rows.size < records.length) records.forEach(visit);
  return [...rows.values()];
}
