/** Tokens and money, each counted once however many records mention them. */
export interface TraceUsage {
  /** Model calls that reported tokens or a cost. */
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** The sum of the known costs. */
  costUsd: number;
  /** Calls with no known cost, which `costUsd` leaves out. */
  unpricedCalls: number;
}

/** The spans of one name. Percentiles are of those that ended. */
export interface TraceSpanStats {
  count: number;
  errors: number;
  p50Ms: number | undefined;
  p95Ms: number | undefined;
}

/** What `summarizeTrace` finds. */
export interface TraceSummary extends TraceUsage {
  /** Distinct run ids. */
  runs: number;
  /** More than `runs` when a run id was used again. */
  attempts: number;
  spans: number;
  events: number;
  /** Records with the status `error`. */
  errors: number;
  /** Spans that never ended. */
  unfinished: number;
  /** The time in top-level spans, which includes that of the spans inside them. */
  durationMs: number;
  /** By span name. */
  byName: Record<string, TraceSpanStats>;
  /** By the `model` attribute, or `(none)`. */
  byModel: Record<string, TraceUsage>;
  /** By the `label` attribute, or `(none)`. */
  byLabel: Record<string, TraceUsage>;
}
