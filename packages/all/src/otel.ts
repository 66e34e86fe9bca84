import { otelMetrics as metrics, otelSink as sink } from '@agentrig/trace/otel';

// Not `export *`: Rollup merges the declarations of entries that only re-export, and then another
// entry's types would need OpenTelemetry.

/** A trace sink that hands spans and events to an OpenTelemetry tracer. */
export const otelSink: typeof sink = sink;

/** A trace sink that records metrics with an OpenTelemetry meter. */
export const otelMetrics: typeof metrics = metrics;
