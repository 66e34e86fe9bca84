import { canonicalJson } from '@agentrig/internal/json-text';
import type { TraceRecord } from '../format.js';
import { alignParallelSteps } from './align-parallel-steps.js';
import { comparedFields } from './compared-fields.js';
import { runTrees, type TreeRow } from './span-tree.js';
import { summarizeTrees } from './summarize-trace.js';
import { withoutNoise } from './summary-builder.js';
import type { TraceSummary } from './trace-summary.js';

/** One figure in two traces. */
export interface TraceChange {
  /** The figure in the first trace. */
  a: number;
  /** The figure in the second trace. */
  b: number;
  /** `b - a`. */
  change: number;
}

/** The first step at which two traces differ. */
export interface TraceDivergence {
  /** Which record of the first trace's timeline, counted from 1. */
  step: number;
  /** Such as `name`, `status` or an attribute. `record` when one trace has ended. */
  field: string;
  /** The field's value in each trace. */
  values: {
    /** Its value in the first trace. */
    a: unknown;
    /** Its value in the second trace. */
    b: unknown;
  };
  /** The step in the first trace, unless that trace has ended. */
  a: TraceRecord | undefined;
  /** The step in the second trace, unless that trace has ended. */
  b: TraceRecord | undefined;
}

/** What `diffTraces` finds. */
export interface TraceDiff {
  /** `undefined` when both traces took the same steps. */
  divergence: TraceDivergence | undefined;
  /** Spans named `llm_call` or, where there are more of them, calls that reported usage. */
  modelCalls: TraceChange;
  /** Spans named `tool_call`. */
  toolCalls: TraceChange;
  /** Records with the status `error`. */
  errors: TraceChange;
  /** The time in top-level spans. */
  durationMs: TraceChange;
  /** The input tokens of all model calls. */
  inputTokens: TraceChange;
  /** The output tokens of all model calls. */
  outputTokens: TraceChange;
  /** The sum of the known costs. */
  costUsd: TraceChange;
}

/**
 * Compares two traces step by step: nesting, names, outcomes and attributes, apart from
 * measurements and generated ids. Steps that overlap in time may come in any order.
 *
 * @example
 * const { divergence, costUsd } = diffTraces(await loadTrace(before), await loadTrace(after));
 */
export function diffTraces(a: Iterable<TraceRecord>, b: Iterable<TraceRecord>): TraceDiff {
  const [treesA, treesB] = [runTrees(a), runTrees(b)];
  const [summaryA, summaryB] = [summarizeTrees(treesA), summarizeTrees(treesB)];
  const compare = (read: (summary: TraceSummary) => number): TraceChange => ({
    a: read(summaryA),
    b: read(summaryB),
    change: withoutNoise(read(summaryB) - read(summaryA)),
  });
  return {
    divergence: firstDivergence(
      treesA.flatMap(({ rows }) => rows),
      treesB.flatMap(({ rows }, index) => alignParallelSteps(rows, treesA[index]?.rows ?? [])),
    ),
    modelCalls: compare(({ byName, calls }) => Math.max(byName.llm_call?.count ?? 0, calls)),
    toolCalls: compare(({ byName }) => byName.tool_call?.count ?? 0),
    errors: compare(({ errors }) => errors),
    durationMs: compare(({ durationMs }) => durationMs),
    inputTokens: compare(({ inputTokens }) => inputTokens),
    outputTokens: compare(({ outputTokens }) => outputTokens),
    costUsd: compare(({ costUsd }) => costUsd),
  };
}

function firstDivergence(rowsA: TreeRow[], rowsB: TreeRow[]): TraceDivergence | undefined {
  for (let index = 0; index < Math.max(rowsA.length, rowsB.length); index++) {
    const [rowA, rowB] = [rowsA[index], rowsB[index]];
    const at = { step: index + 1, a: rowA?.record, b: rowB?.record };
    if (!rowA || !rowB) return { ...at, field: 'record', values: { a: at.a?.name, b: at.b?.name } };
    const [fieldsA, fieldsB] = [comparedFields(rowA), comparedFields(rowB)];
    for (const field of new Set([...fieldsA.keys(), ...fieldsB.keys()])) {
      const values = { a: fieldsA.get(field), b: fieldsB.get(field) };
      if (!isSameValue(values.a, values.b)) return { ...at, field, values };
    }
  }
  return undefined;
}

/** A missing field differs from `null`, although `canonicalJson` writes both alike. */
function isSameValue(a: unknown, b: unknown): boolean {
  return a === undefined || b === undefined ? a === b : canonicalJson(a) === canonicalJson(b);
}
