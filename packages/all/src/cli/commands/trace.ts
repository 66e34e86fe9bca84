import { realpath, writeFile } from 'node:fs/promises';
import {
  diffTraces,
  loadTrace,
  readTrace,
  summarizeTrace,
  type TraceLine,
  type TraceRecord,
  type TraceSummary,
  traceTimeline,
} from '@agentrig/trace';
import { traceHtml } from '@agentrig/trace/html';
import {
  type RunSummary,
  RunsBuilder,
  readLines,
  recordsOf,
  runTrees,
  summarizeRuns,
} from '@agentrig/trace/internal';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { describeFileError } from '../read-text-file.js';
import { jsonOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';
import { collect, recordsIn } from './trace-files.js';
import { compareRecordings } from './trace-recordings.js';
import { diffLines, summaryLines } from './trace-text.js';

interface TraceFlags {
  readonly timeline?: boolean;
  readonly run?: string;
  readonly html?: string;
  readonly content?: boolean;
  readonly json?: boolean;
}

const MAX_RUNS_HELD = 20_000;

const NOTES = helpNotes(
  'Folders are searched recursively for *.jsonl and *.ndjson files. A damaged line is skipped with a warning. Errors include failed attempts whose retry succeeded.',
  'The summary handles files of any size, but above 20,000 runs it does not list the failed ones. --timeline, --html and diff hold all records in memory.',
  'In the HTML report, times are in UTC, ~ marks a cost that is partly an estimate, and + marks one that leaves out calls without a price. Click a tile or a bar to filter. Press / to search, the arrow keys to move, and Escape to leave a run. Even without --content, the report includes error messages.',
  'JSON keys: runs, attempts, spans, events, errors, unfinished, durationMs, calls, inputTokens, outputTokens, costUsd, unpricedCalls, byName, byModel and byLabel. --timeline adds records.',
);

const DIFF_NOTES = helpNotes(
  'If both sides are files with a recording, this also shows the first call whose input differs.',
  'JSON keys: same, divergence, recordedCall (kind, name, path, a, b), modelCalls, toolCalls, errors, durationMs, inputTokens, outputTokens and costUsd. Each of the totals has a, b and change.',
);

export function addTraceCommand(program: Command, terminal: Terminal): void {
  const trace = program
    .command('trace')
    .description('summarize the time, tokens, cost and errors in traces')
    .addHelpText('after', NOTES)
    .usage('[options] <file-or-folder...>\n       agentrig trace diff [options] <a> <b>')
    .argument('<file-or-folder...>', 'trace files, or folders to search for *.jsonl')
    .option('--timeline', 'also print each run as a tree')
    .option('--run <id>', 'read this run only')
    .option('--html <file>', 'also write a self-contained page of runs, spending and failures')
    .option('--content', 'put recorded prompts, replies and tool data in that page')
    .addOption(jsonOption())
    .action((paths: string[], flags: TraceFlags) => showTraces(paths, flags, terminal));

  trace
    .command('diff')
    .description('show where two traces first differ, and exit with 1 if they do')
    .summary('show where two traces first differ')
    .addHelpText('after', DIFF_NOTES)
    .argument('<a>', 'a trace file or folder')
    .argument('<b>', 'the trace to compare it with')
    .option('--run <id>', 'read this run only')
    .addOption(jsonOption())
    .action((a: string, b: string, _flags: TraceFlags, command: Command) =>
      showDiff(a, b, command.optsWithGlobals(), terminal),
    );
}

async function showTraces(paths: string[], flags: TraceFlags, terminal: Terminal): Promise<void> {
  const { run: runId, html, content, timeline, json } = flags;
  if (content && html === undefined) throw new Error('--content needs --html FILE');
  if (html !== undefined) await checkPagePath(html, paths);
  const lines: TraceLine[] = [];
  const read = content ? loadKeeping(lines) : loadTrace;
  const isHeld = timeline || html !== undefined;
  const records = isHeld ? await collect(recordsIn(paths, { runId, terminal, read })) : undefined;
  const { summary, runs } = records
    ? { summary: summarizeTrace(records), runs: summarizeRuns(runTrees(records)).runs }
    : await summarizeStream(recordsIn(paths, { runId, terminal, read: readTrace }));
  if (content && !lines.some(({ type }) => type === 'call')) {
    terminal.warn('--content found no recorded call. Runs are recorded under `record: true`.');
  }
  if (records && html !== undefined) {
    const title = runId ?? paths.join(', ');
    await writePage(html, traceHtml(records, { title, content: content ? lines : undefined }));
  }

  if (json) {
    terminal.printJson(timeline ? { ...summary, records } : summary);
    return;
  }
  if (records && timeline) terminal.print([...traceTimeline(records).split('\n'), '']);
  terminal.print(summaryLines(summary, runs));
  if (html !== undefined) terminal.print(['', `Wrote ${html}`]);
}

/** The runs are left out if there are too many, so that a trace of any size fits in memory. */
async function summarizeStream(
  records: AsyncIterable<TraceRecord>,
): Promise<{ summary: TraceSummary; runs: RunSummary[] | undefined }> {
  let builder: RunsBuilder | undefined = new RunsBuilder();
  async function* passing(): AsyncGenerator<TraceRecord> {
    let topLevel = 0;
    for await (const record of records) {
      if (record.parent_id === undefined && ++topLevel > MAX_RUNS_HELD) builder = undefined;
      builder?.add(record);
      yield record;
    }
  }
  const summary = await summarizeTrace(passing());
  return { summary, runs: builder?.finish().runs };
}

async function showDiff(
  a: string,
  b: string,
  flags: TraceFlags,
  terminal: Terminal,
): Promise<void> {
  if (flags.content) throw new Error('trace diff does not take --content');
  if (flags.timeline || flags.html !== undefined) {
    throw new Error('trace diff takes neither --timeline nor --html');
  }
  const diff = diffTraces(
    await load([a], flags.run, terminal),
    await load([b], flags.run, terminal),
  );
  const calls = await compareRecordings(a, b, flags.run, terminal);
  const same = !diff.divergence && !calls;
  if (flags.json) terminal.printJson({ same, ...diff, recordedCall: calls });
  else terminal.print(diffLines(diff, calls));
  if (!same) terminal.exitCode = 1;
}

function load(
  paths: string[],
  runId: string | undefined,
  terminal: Terminal,
): Promise<TraceRecord[]> {
  return collect(recordsIn(paths, { runId, terminal, read: loadTrace }));
}

/** Reads as `loadTrace` does, and keeps the lines. A second reading would find a pipe empty. */
function loadKeeping(kept: TraceLine[]): typeof loadTrace {
  return async (path, options = {}) => {
    const lines = (await collect(readLines(path, options))).flat();
    for (const line of lines) kept.push(line);
    return recordsOf(lines);
  };
}

/** The mistake `--html runs/*.jsonl` would otherwise overwrite the first trace. */
async function checkPagePath(page: string, traces: readonly string[]): Promise<void> {
  const resolved = (path: string): Promise<string> => realpath(path).catch(() => path);
  const isRead = (await Promise.all(traces.map(resolved))).includes(await resolved(page));
  if (isRead || /\.(?:jsonl|ndjson)$/i.test(page)) {
    throw new Error(
      `--html takes the page to write, such as report.html, but ${page} names a trace`,
    );
  }
}

async function writePage(path: string, page: string): Promise<void> {
  try {
    await writeFile(path, page, { mode: 0o600 });
  } catch (cause) {
    throw new Error(`cannot write ${path}: ${describeFileError(cause)}`, { cause });
  }
}
