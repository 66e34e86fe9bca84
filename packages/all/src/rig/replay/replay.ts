// What a test is given of a replay.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { ToolResult } from '@agentrig/tools';
import { argumentsIn } from '@agentrig/trace/internal';
import type { ReplayDifference, ReplayedCall } from '@agentrig/trace/replay';

/**
 * A promise of the replay's result that also reports what the replay did, even after it rejects.
 */
export interface Replay<Result> extends Promise<Result> {
  /** Every call in the order in which it began, including one that diverged. */
  readonly calls: readonly ReplayedCall[];
  /** The calls that reached the gate. */
  readonly toolCalls: readonly ReplayedToolCall[];
  /** The differences from the recording that the replay's options tolerated. */
  readonly differences: readonly ReplayDifference[];
}

/** One tool call of a replay. */
export interface ReplayedToolCall extends Pick<ReplayedCall, 'source'> {
  /** The tool. */
  readonly name: string;
  /** Its arguments, parsed if they came as JSON text, and redacted. */
  readonly args: unknown;
  /** What the gate answered. It is `undefined` if the call diverged, paused or has not ended. */
  readonly result: ToolResult | undefined;
}

export type ReplayReport = Pick<Replay<unknown>, 'calls' | 'differences'>;

/** `start` is given the function that takes its report, once it has one. */
export function withReport<Result>(
  start: (onReport: (report: ReplayReport) => void) => Promise<Result>,
): Replay<Result> {
  let report: ReplayReport | undefined;
  const result = start((latest) => {
    report = latest;
  }).finally(() => {
    report ??= { calls: [], differences: [] };
  });
  /** An empty list would let a test that forgot to wait pass. */
  function read(): ReplayReport {
    if (report) return report;
    throw invalidArgument('Await the replay before you read its calls, toolCalls or differences.');
  }
  return Object.defineProperties(result, {
    calls: { get: () => read().calls },
    toolCalls: {
      get: () =>
        read()
          .calls.filter(({ kind }) => kind === 'tool')
          .map(asToolCall),
    },
    differences: { get: () => [...read().differences] },
  }) as Replay<Result>;
}

function asToolCall({ name, input, source, outcome, output }: ReplayedCall): ReplayedToolCall {
  const result = outcome === 'ok' ? (output as ToolResult) : undefined;
  return { name, args: argumentsIn(input), source, result };
}
