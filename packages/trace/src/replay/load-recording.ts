import { mustBe } from '@agentrig/internal/arguments';
import { TraceFileError } from '../errors.js';
import { ATTEMPT, type TraceLine } from '../format.js';
import { type ReadTraceOptions, readLines } from '../read/read-lines.js';
import { assembleCalls } from './assemble-calls.js';
import type { Recording } from './recording.js';

/** Options of `loadRecording`. `runId` is needed when the file has recordings of several runs. */
export interface LoadRecordingOptions extends ReadTraceOptions {
  /** Which use of the run id to read, counted from 1. Default: the last. */
  readonly attempt?: number | undefined;
}

const RECORDING_TYPES = ['recording', 'call', 'call_chunk', 'call_end'];

/**
 * Reads what a `Recorder` wrote, from a trace file or from a memory sink's `lines`.
 * Throws `TraceFileError` if the recording is missing, damaged or one of several.
 *
 * @example
 * const tape = new Replayer(await loadRecording('runs/ticket-42.jsonl'));
 */
export async function loadRecording(
  from: string | URL | readonly TraceLine[],
  options: LoadRecordingOptions = {},
): Promise<Recording> {
  const { attempt: chosen, ...reading } = options;
  if (chosen !== undefined && !(Number.isInteger(chosen) && chosen >= 1)) {
    throw mustBe('attempt', 'a whole number of at least 1', chosen);
  }
  const source = isLines(from) ? 'the list of lines' : String(from);
  const batches = isLines(from) ? [from] : readLines(from, reading);
  const { runId, attempts } = await readAttempts(batches, source, reading.runId);
  const attempt = chosen ?? attempts.length;
  const lines = attempts[attempt - 1];
  if (!lines) {
    throw new TraceFileError(
      `${source} has no attempt ${attempt} of run ${runId}. Choose one from 1 to ${attempts.length}.`,
    );
  }
  return {
    runId,
    attempt,
    attempts: attempts.length,
    isRedacted: !lines.some((line) => line.type === 'recording' && line.redaction === false),
    calls: assembleCalls(
      lines.filter((line) => line.type !== 'recording'),
      source,
    ),
  };
}

async function readAttempts(
  batches: AsyncIterable<readonly TraceLine[]> | Iterable<readonly TraceLine[]>,
  source: string,
  wanted: string | undefined,
): Promise<{ runId: string; attempts: TraceLine[][] }> {
  const attempts = new Map<unknown, TraceLine[]>();
  let runId = wanted;
  for await (const batch of batches) {
    for (const line of batch.filter(({ type }) => RECORDING_TYPES.includes(type))) {
      runId ??= line.run_id;
      if (line.run_id === runId) {
        const lines = attempts.get(line[ATTEMPT]) ?? [];
        lines.push(line);
        attempts.set(line[ATTEMPT], lines);
      } else if (wanted === undefined) {
        throw new TraceFileError(
          `${source} has recordings of several runs, such as ${runId} and ${line.run_id}. Choose one with runId.`,
        );
      }
    }
  }
  if (runId !== undefined && attempts.size > 0) return { runId, attempts: [...attempts.values()] };
  const ofRun = wanted === undefined ? '' : ` of run ${wanted}`;
  throw new TraceFileError(`${source} has no recording${ofRun}. Run it again with recording on.`);
}

function isLines(from: unknown): from is readonly TraceLine[] {
  return Array.isArray(from);
}
