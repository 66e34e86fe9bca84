import { describeThrown } from '@agentrig/internal/describe-thrown';
import { formatDuration } from '@agentrig/internal/format-duration';
import { type TraceLine, type TraceRecord, traceTimeline } from '@agentrig/trace';
import {
  describeRun,
  journalConversation,
  RunsBuilder,
  readLines,
  recordedConversation,
  recordsByEnd,
  recordsOf,
} from '@agentrig/trace/internal';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { conversationLines, type ShownStep } from '../runs/conversation-text.js';
import { findStoredRun, theOnly } from '../runs/find-run.js';
import { type ListedRun, runJson, storedRunReader, tracedRun } from '../runs/list-runs.js';
import { costOf, describeWait } from '../runs/run-text.js';
import { addSourceOptions, type CommonFlags, SOURCES, zoneOption } from '../shared-options.js';
import { findSource, type StateSource } from '../source/source.js';
import { withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { oneLine, table } from '../text.js';
import { TimeZone } from '../time.js';
import { forEachTrace } from './trace-files.js';

interface ShowFlags extends CommonFlags {
  readonly tz?: string;
  readonly full?: boolean;
}

interface ShownRun {
  readonly run: ListedRun;
  /** Only a state has it. */
  readonly input?: unknown;
  readonly steps: readonly ShownStep[];
  /** The records of the attempts that have no recording. */
  readonly records: readonly TraceRecord[];
}

const NOTES = helpNotes(
  'Prompts, replies and tool data need a recording, or the database of a durable run. A plain trace shows only the steps.',
  'JSON keys: those of a run in "agentrig runs", input (for a durable run), records (for attempts without a recording) and steps. Each step has attempt, kind, name, progress (ended, paused or unfinished), served, repeated, messages, reply, input, result, error and repairs.',
);

export function addShowCommand(runs: Command, terminal: Terminal): void {
  const show = runs
    .command('show')
    .description('print one run as a conversation')
    .addHelpText('after', NOTES)
    .argument('<id>', "the run's id")
    .argument('[source...]', SOURCES)
    .option('--full', 'do not shorten long texts')
    .addOption(zoneOption());
  addSourceOptions(show).action(async (id: string, sources: string[], flags: ShowFlags) => {
    const zone = new TimeZone(flags.tz);
    const source = await findSource(sources, flags);
    const shown =
      source.kind === 'traces'
        ? await readTracedRun(source.paths, id, flags, terminal)
        : await readStoredRun(source, id, flags, terminal);
    const { run, input, steps, records } = shown;
    if (flags.json)
      terminal.printJson({ ...runJson(run), input, steps: steps.map(stepJson), records });
    else terminal.print(runLines(shown, zone, flags.full === true));
  });
}

function readStoredRun(
  source: StateSource,
  id: string,
  flags: ShowFlags,
  terminal: Terminal,
): Promise<ShownRun> {
  return withState(source, 'read', async (state) => {
    const journal = state.journal();
    const stored = await findStoredRun(journal, id, flags, terminal);
    const describe = await storedRunReader(state);
    const steps = journalConversation(stored, await journal.entries(stored));
    return { run: await describe(stored), input: describeRun(stored).input, steps, records: [] };
  });
}

async function readTracedRun(
  paths: readonly string[],
  id: string,
  flags: ShowFlags,
  terminal: Terminal,
): Promise<ShownRun> {
  // A pipe can be read only once, so the run's lines are kept as they pass.
  const byAttempt = new Map<unknown, TraceLine[]>();
  const builder = new RunsBuilder();
  await forEachTrace(paths, terminal, async (path, options) => {
    const lines: TraceLine[] = [];
    for await (const batch of readLines(path, { ...options, runId: id })) lines.push(...batch);
    for (const record of recordsByEnd(lines)) builder.add(record, path);
    for (const line of lines) {
      const attempt = line['agentrig.attempt'] ?? '';
      if (!byAttempt.get(attempt)?.push(line)) byAttempt.set(attempt, [line]);
    }
  });
  const run = theOnly(builder.finish().runs, `run '${id}'`, flags);
  const attempts = run.attempts.map((attempt, index) => {
    const lines = byAttempt.get(attempt.id) ?? [];
    const steps = recordedSteps(lines, index + 1, terminal);
    return { steps, records: steps.length > 0 ? [] : recordsOf(lines) };
  });
  return {
    run: tracedRun(run),
    steps: attempts.flatMap(({ steps }) => steps),
    records: attempts.flatMap(({ records }) => records),
  };
}

function recordedSteps(
  lines: readonly TraceLine[],
  attempt: number,
  terminal: Terminal,
): ShownStep[] {
  try {
    return recordedConversation(lines).map((step) => ({
      ...step,
      attempt,
      progress: step.isPaused ? 'paused' : step.outcome === 'unfinished' ? 'unfinished' : 'ended',
    }));
  } catch (error) {
    terminal.warn(`attempt ${attempt} is shown without its content: ${describeThrown(error)}`);
    return [];
  }
}

function stepJson(step: ShownStep): object {
  return {
    attempt: step.attempt,
    kind: step.kind,
    name: step.name,
    progress: step.progress,
    served: step.isServed ?? false,
    repeated: step.isRepeat ?? false,
    messages: step.messages,
    reply: step.reply,
    input: step.input,
    result: step.result,
    error: step.error,
    repairs: step.repairs ?? [],
  };
}

function runLines(
  { run, input, steps, records }: ShownRun,
  zone: TimeZone,
  isFull: boolean,
): string[] {
  const facts = [
    ['run', run.id],
    ['tenant', run.tenant],
    ['status', run.attempts > 1 ? `${run.status}, in ${run.attempts} attempts` : run.status],
    ['cause', run.cause],
    ['error', run.error === run.cause ? undefined : run.error],
    ...run.unknownOutcomes.map((tool) => [
      'UNKNOWN',
      `a call of ${tool} may or may not have had its effect`,
    ]),
    ...(run.waitingFor ?? []).map((wait) => [
      'waits for',
      `${wait.kind === 'approval' ? `approval ${wait.id}` : 'the outcome'} of ${describeWait(wait)}`,
    ]),
    [
      'started',
      run.startedAt === undefined ? undefined : `${zone.clock(run.startedAt)} ${zone.name}`,
    ],
    ['duration', formatDuration(run.durationMs)],
    ['cost', costOf(run)],
    ['input', input === undefined ? undefined : oneLine(input)],
    ['file', run.files?.join(', ')],
  ].filter((fact): fact is string[] => fact[1] !== undefined);
  const hint =
    steps.length > 0
      ? 'This timeline shows the attempts that were not recorded.'
      : 'Prompts, replies and tool data are shown for a run that had record: true.';
  return [
    ...table(facts, () => false),
    ...conversationLines(steps, { hasAttempts: run.attempts > 1, isFull }),
    ...(records.length > 0 ? ['', ...traceTimeline(records).split('\n'), '', hint] : []),
  ];
}
