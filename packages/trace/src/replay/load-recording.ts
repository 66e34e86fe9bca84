import { mustBe } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored } from '../encoding/stored.js';
import { TraceFileError } from '../errors.js';
import { ATTEMPT, scopedId, type TraceLine } from '../format.js';
import { type ReadTraceOptions, readLines } from '../read/read-lines.js';
import { innerPasses, isModelSpanStart } from './inner-passes.js';
import type { RecordedCall, RecordedOutcome, Recording } from './recording.js';
import {
  isPacked,
  packedValueReader,
  RECORDING_FORMAT,
  withLazyInput,
} from './recording-format.js';

/** Options of `loadRecording`. `runId` is needed when the file has recordings of several runs. */
export interface LoadRecordingOptions extends ReadTraceOptions {
  /** Which use of the run id to read, counted from 1. Default: the last. */
  readonly attempt?: number | undefined;
  /** Whose run to read, if several tenants used its id. `attempt` then counts only that tenant's. */
  readonly tenant?: string | undefined;
}

const RECORDING_TYPES = ['recording', 'call', 'call_chunk', 'call_end'];

interface CallLines {
  readonly start: TraceLine;
  readonly chunks: TraceLine[];
  /** Absent in version 1, whose lines hold their values whole. */
  readonly input: Stored | undefined;
  end?: TraceLine;
  value?: Stored | undefined;
}

interface RecordedRun {
  readonly runId: string;
  /** The lines of each attempt that was recorded. */
  readonly attempts: readonly TraceLine[][];
  /** The outermost spans, such as a rig's runs, that have no end. */
  readonly openSpans: ReadonlyMap<string, TraceLine>;
  /** The first line of each rig's run in the source, recorded or not. */
  readonly runStarts: readonly TraceLine[];
}

const OUTCOMES: readonly RecordedOutcome[] = ['ok', 'error', 'aborted', 'left'];

/**
 * Reads what a `Recorder` wrote, from a trace file or from a memory sink's `lines`. Throws
 * `TraceFileError` if the recording is missing or damaged, or if several runs were recorded and
 * `runId` or `tenant` does not choose one. If the file was rotated during the run, join its parts
 * first.
 *
 * @example
 * const tape = new Replayer(await loadRecording('runs/ticket-42.jsonl'));
 */
export async function loadRecording(
  from: string | URL | readonly TraceLine[],
  options: LoadRecordingOptions = {},
): Promise<Recording> {
  const { attempt: chosen, tenant, ...reading } = options;
  if (chosen !== undefined && !(Number.isInteger(chosen) && chosen >= 1)) {
    throw mustBe('attempt', 'a whole number of at least 1', chosen);
  }
  const source = isLines(from) ? 'the list of lines' : String(from);
  const batches = isLines(from) ? [from] : readLines(from, reading);
  const run = await readAttempts(batches, source, reading.runId);
  const { runId, openSpans } = run;
  const attempts = attemptsOfTenant(run, { tenant, attempt: chosen }, source);
  const attempt = chosen ?? attempts.length;
  const lines = attempts[attempt - 1];
  if (!lines) {
    throw new TraceFileError(
      `${source} has no attempt ${attempt} of run ${runId}. Choose one from 1 to ${attempts.length}.`,
    );
  }
  const header = lines.find((line) => line.type === 'recording');
  if (Number(header?.format) > RECORDING_FORMAT) {
    throw new TraceFileError(
      `The recording in ${source} has format version ${header?.format}, which needs a newer release of agentrig.`,
    );
  }
  const rulesVersion = header ? Number(header.rules ?? 1) : earliestRulesFor(lines);
  const skipped = rulesVersion === 1 ? innerPasses(lines) : undefined;
  const calls = assembleCalls(
    lines.filter((line) => line.type.startsWith('call') && !skipped?.has(line.call_id)),
    source,
  );
  const hasOpenSpan = [...openSpans.values()].some(
    (span) => span.run_id === runId && span[ATTEMPT] === lines[0]?.[ATTEMPT],
  );
  const isInMidCall = calls.at(-1)?.outcome === 'unfinished';
  const isCutOff = !lines.some(isRunEnd) && (hasOpenSpan || isInMidCall);
  return {
    runId,
    attempt,
    attempts: attempts.length,
    isRedacted: !lines.some((line) => line.type === 'recording' && line.redaction === false),
    ...(typeof header?.stand_ins === 'string' && { standInKeyCheck: header.stand_ins }),
    rulesVersion,
    ...(isCutOff && { isCutOff }),
    calls,
  };
}

async function readAttempts(
  batches: AsyncIterable<readonly TraceLine[]> | Iterable<readonly TraceLine[]>,
  source: string,
  wanted: string | undefined,
): Promise<RecordedRun> {
  const runStarts: TraceLine[] = [];
  const openSpans = new Map<string, TraceLine>();
  const attempts = new Map<unknown, TraceLine[]>();
  let runId = wanted;
  for await (const batch of batches) {
    for (const line of batch) {
      if (line.span_id !== undefined && line.parent_id === undefined) {
        if (line.type === 'span_start') openSpans.set(scopedId(line, line.span_id), line);
        if (line.type === 'span_start' && line.name === 'run') runStarts.push(line);
        if (line.type === 'span') openSpans.delete(scopedId(line, line.span_id));
      }
      const isKeptSpan = isModelSpanStart(line) || isRunEnd(line);
      if (line.run_id === runId && isKeptSpan) attempts.get(line[ATTEMPT])?.push(line);
      if (!RECORDING_TYPES.includes(line.type)) continue;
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
  if (runId !== undefined && attempts.size > 0)
    return { runId, attempts: [...attempts.values()], openSpans, runStarts };
  const ofRun = wanted === undefined ? '' : ` of run ${wanted}`;
  throw new TraceFileError(`${source} has no recording${ofRun}. Run it again with recording on.`);
}

/**
 * Tenants that use the same run id share a file. A `tenant` that is not in the file chooses nothing,
 * since a test may replay a customer's run under a tenant of its own.
 */
function attemptsOfTenant(
  { runId, attempts, runStarts }: RecordedRun,
  { tenant, attempt }: LoadRecordingOptions,
  source: string,
): readonly TraceLine[][] {
  const starts = runStarts.filter((start) => start.run_id === runId);
  const owners = new Map(starts.map((start) => [start[ATTEMPT], start.tenant]));
  const ownerOf = ([first]: readonly TraceLine[]): unknown => owners.get(first?.[ATTEMPT]);
  if (tenant !== undefined && starts.some((start) => start.tenant === tenant)) {
    const own = attempts.filter((lines) => ownerOf(lines) === tenant);
    if (own.length > 0) return own;
    throw new TraceFileError(
      `${source} has no recording of run ${runId} for tenant ${tenant}. Run it again with recording on.`,
    );
  }
  const recorded = [...new Set(attempts.map(ownerOf))].filter((owner) => owner !== undefined);
  if (recorded.length < 2 || attempt !== undefined) return attempts;
  throw new TraceFileError(
    `${source} has recordings of run ${runId} for several tenants, such as ${recorded[0]} and ${recorded[1]}. Choose one with tenant.`,
  );
}

/** The last line of a rig's run. */
export function isRunEnd({ type, name, parent_id }: TraceLine): boolean {
  return type === 'span' && name === 'run' && parent_id === undefined;
}

/** For a file that a sink has rotated. Format 2 came with version 2 of the rules. */
function earliestRulesFor(lines: readonly TraceLine[]): number {
  return lines.some(({ input }) => isPacked(input)) ? 2 : 1;
}

function isLines(from: unknown): from is readonly TraceLine[] {
  return Array.isArray(from);
}

/** Joins one attempt's lines into calls. A gap is an error, as a replay would be silently wrong. */
export function assembleCalls(lines: readonly TraceLine[], source: string): RecordedCall[] {
  const calls = new Map<unknown, CallLines>();
  const unpack = packedValueReader();
  try {
    for (const line of inWrittenOrder(lines)) {
      if (line.type === 'call') {
        calls.set(line.call_id, { start: line, chunks: [], input: unpack(line.input) });
      }
      const call = calls.get(line.call_id);
      if (!call) throw new Error(`the start of a call to ${line.name} is missing`);
      if (line.type === 'call_chunk') call.chunks.push(line);
      if (line.type === 'call_end') [call.end, call.value] = [line, unpack(line.value)];
    }
    return Array.from(calls.values(), toCall);
  } catch (cause) {
    if (TraceFileError.find(cause)) throw cause;
    const problem = `The recording in ${source} is damaged: ${describeThrown(cause)}`;
    throw new TraceFileError(
      `${problem}. If the file was rotated, join its parts. Otherwise record the run again.`,
      { cause },
    );
  }
}

/** A sink that writes asynchronously may have stored a line before one that it refers to. */
function inWrittenOrder(lines: readonly TraceLine[]): TraceLine[] {
  return [...lines].sort((a, b) => a.seq - b.seq);
}

function toCall(lines: CallLines): RecordedCall {
  const { start, end, input, value = end?.value } = lines;
  const chunks = chunksInOrder(lines);
  const paths = (key: 'redacted' | 'lost'): string[] => [
    ...chunks.flatMap((chunk, index) =>
      strings(chunk[key]).map((path) => `chunk ${index + 1} ${path}`),
    ),
    ...strings(end?.[key]),
  ];
  const call = {
    kind: String(start.kind),
    name: start.name,
    outcome: OUTCOMES.find((outcome) => outcome === end?.outcome) ?? 'unfinished',
    value: decode(value),
    chunks: start.stream ? chunks.map((chunk) => decode(chunk.value)) : undefined,
    redacted: paths('redacted'),
    lost: paths('lost'),
    startSeq: start.seq,
    ...(end && { endSeq: end.seq }),
    ...(typeof end?.secret_hint === 'number' && { secretHint: end.secret_hint }),
  };
  return input === undefined ? { ...call, input: decode(start.input) } : withLazyInput(call, input);
}

/** A stream that never ended lacks the chunks that were waiting, and is read up to the first. */
function chunksInOrder({ start, chunks, end }: CallLines): TraceLine[] {
  const sorted = [...chunks].sort((a, b) => Number(a.index) - Number(b.index));
  const gap = sorted.findIndex((chunk, index) => chunk.index !== index);
  if (end && (gap >= 0 || (end.chunks ?? sorted.length) !== sorted.length)) {
    throw new Error(`a chunk of a stream from ${start.name} is missing`);
  }
  return gap < 0 ? sorted : sorted.slice(0, gap);
}

function decode(json: unknown): unknown {
  return decodeValue(json as Stored | undefined);
}

function strings(list: unknown): string[] {
  return Array.isArray(list) ? list.map(String) : [];
}
