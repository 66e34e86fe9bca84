/** Tokens and money, each counted once however many records mention them. */
export interface TraceUsage {
  /** Model calls that reported tokens or a cost. */
  calls: number;
  /** Input tokens, including cached ones. */
  inputTokens: number;
  /** Output tokens, including reasoning. */
  outputTokens: number;
  /** The sum of the known costs. */
  costUsd: number;
  /** Calls with no known cost, which `costUsd` leaves out. */
  unpricedCalls: number;
}

/**
 * The spans of one name. Percentiles cover the spans that ended. They are exact for up to 2,000
 * distinct durations, and then accurate to three digits.
 */
export interface TraceSpanStats {
  /** How many spans have this name. */
  count: number;
  /** How many of them have the status `error`. */
  errors: number;
  /** The median duration. */
  p50Ms: number | undefined;
  /** The 95th percentile of the durations. */
  p95Ms: number | undefined;
}

/** What `summarizeTrace` finds. */
export interface TraceSummary extends TraceUsage {
  /** Distinct run ids. */
  runs: number;
  /** More than `runs` when a run id was used again. */
  attempts: number;
  /** How many spans there are, including unfinished ones. */
  spans: number;
  /** How many events there are. */
  events: number;
  /** Records with the status `error`. */
  errors: number;
  /** Spans that never ended. */
  unfinished: number;
  /** The time in top-level spans, which includes that of the spans inside them. */
  durationMs: number;
  /** By span name. Names past the first 5,000 are summed as `(other)`. */
  byName: Record<string, TraceSpanStats>;
  /** By the `model` attribute, or `(none)`. */
  byModel: Record<string, TraceUsage>;
  /** By the `label` attribute, or `(none)`. */
  byLabel: Record<string, TraceUsage>;
}
