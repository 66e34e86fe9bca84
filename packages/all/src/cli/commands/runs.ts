import { failuresByCause, type SummaryStatus } from '@agentrig/trace/internal';
import { type Command, InvalidArgumentError } from 'commander';
import { helpNotes } from '../help-notes.js';
import {
  type ListedRun,
  runJson,
  storedRunReader,
  storedRuns,
  summarizeTraces,
  tracedRun,
} from '../runs/list-runs.js';
import { countByStatus, failureLines, runLines, totalsLine } from '../runs/run-text.js';
import {
  addSourceOptions,
  type CommonFlags,
  isOfTenant,
  listOf,
  SOURCES,
  zoneOption,
} from '../shared-options.js';
import { findSource, type Source } from '../source/source.js';
import { withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { count } from '../text.js';
import {
  addPeriodOptions,
  isWithin,
  type Period,
  periodJson,
  readPeriod,
  type TimeFlags,
} from '../time.js';
import { addDecisionCommands } from './runs-decide.js';
import { addPruneCommand } from './runs-prune.js';
import { addShowCommand } from './runs-show.js';

interface RunsFlags extends CommonFlags, TimeFlags {
  readonly status?: readonly SummaryStatus[];
  readonly cause?: string;
  readonly unknownOutcome?: boolean;
  readonly limit?: number;
}

const STATUSES: readonly SummaryStatus[] = [
  'done',
  'failed',
  'paused',
  'ready',
  'running',
  'stalled',
  'unfinished',
  'canceled',
];

const NOTES = helpNotes(
  'A run includes its inner runs and all of its attempts, and has the status of the last attempt. An aborted run counts as failed, and one that succeeded after retries as done. A cause is the underlying error, without ids and numbers. Time filters apply to when a run last changed, and a date means the start of that day.',
  'Traces show running and stalled runs as unfinished, and a paused run as paused until it is resumed. A run that a Tracer wrote without a rig has failed if a top-level span failed, and neither that work nor a model call succeeded afterwards.',
  'In traces, a duration leaves out the waits between attempts. In a database, it lasts from the start to the last change, and --unknown-outcome finds only the calls that are still unresolved.',
  'JSON keys: since, until, timeZone, total, byStatus, failures (cause, count, runs) and runs. Each run has id, tenant, status, startedAt, updatedAt, durationMs, costUsd, error, cause, attempts and unknownOutcomes (tool names). It also has waitingFor, which only a database fills in, and retries, calls, inputTokens, outputTokens, estimatedUsd, unpricedCalls and files, which only traces fill in. A key without a value is null.',
);

export function addRunsCommand(program: Command, terminal: Terminal): void {
  const runs = program
    .command('runs')
    .description('list runs, newest first, and group the failed ones by cause')
    .addHelpText('after', NOTES)
    .usage('[options] [source...]\n       agentrig runs <command> [options]')
    .argument('[source...]', SOURCES)
    .option('--status <list>', `any of ${STATUSES.join(', ')}`, listOf(STATUSES))
    .option('--cause <text>', 'only runs whose cause or error has this text')
    .option('--unknown-outcome', 'only runs with a call that may or may not have had its effect')
    .option('--limit <count>', 'list at most this many, but count them all', readLimit);
  addSourceOptions(addPeriodOptions(runs).addOption(zoneOption()))
    .hook('preSubcommand', (_runs, command) => {
      // Ignoring the tenant of `runs --tenant a prune` would prune every tenant's runs.
      if (Object.keys(runs.opts()).length === 0) return;
      throw new Error(`options come after the whole command: agentrig runs ${command.name()} …`);
    })
    .action((sources: string[], flags: RunsFlags) => listRuns(sources, flags, terminal));

  addShowCommand(runs, terminal);
  addDecisionCommands(runs, terminal);
  addPruneCommand(runs, terminal);
}

async function listRuns(sources: string[], flags: RunsFlags, terminal: Terminal): Promise<void> {
  const period = readPeriod(flags);
  const runs = await readRuns(await findSource(sources, flags), flags, period, terminal);
  const listed = runs.slice(0, flags.limit);
  const failures = failuresByCause(runs);
  if (flags.json) {
    terminal.printJson({
      ...periodJson(period),
      total: runs.length,
      byStatus: countByStatus(runs),
      failures: failures.map(({ cause, runs }) => ({
        cause,
        count: runs.length,
        runs: runs.map(({ id, tenant }) => ({ id, tenant })),
      })),
      runs: listed.map(runJson),
    });
    return;
  }
  if (listed.length > 0) {
    const rest = runs.length - listed.length;
    terminal.print(runLines(listed, period.zone));
    terminal.print(rest > 0 ? [`and ${count(rest)} more`, ''] : ['']);
  }
  terminal.print([totalsLine(runs, period)]);
  if (failures.length > 0) terminal.print(['', ...failureLines(failures)]);
}

async function readRuns(
  source: Source,
  flags: RunsFlags,
  period: Period,
  terminal: Terminal,
): Promise<ListedRun[]> {
  const isWanted = (run: ListedRun): boolean =>
    isWithin(period, run.updatedAt) && matches(run, flags);
  if (source.kind === 'traces') {
    const keepsRunsOf = (tenant: string | undefined): boolean => isOfTenant(flags, tenant);
    const { runs } = await summarizeTraces(source.paths, terminal, { keepsRunsOf });
    return runs.map(tracedRun).filter(isWanted);
  }
  return withState(source, 'read', async (state) => {
    const describe = await storedRunReader(state);
    const filter = { tenant: flags.tenant || undefined, since: period.since };
    const runs: ListedRun[] = [];
    for await (const stored of storedRuns(state.journal(), filter, terminal)) {
      // Finding the cause of a failure takes the run's whole journal.
      const isLeftOut = stored.status === 'failed' && flags.status?.includes('failed') === false;
      if (isLeftOut || !isOfTenant(flags, stored.tenant)) continue;
      const run = await describe(stored);
      if (isWanted(run)) runs.push(run);
    }
    return runs;
  });
}

function matches(run: ListedRun, { status, cause, unknownOutcome }: RunsFlags): boolean {
  if (status && !status.some((wanted) => mayBe(run.status, wanted))) return false;
  if (unknownOutcome && run.unknownOutcomes.length === 0) return false;
  const why = `${run.cause ?? ''}\n${run.error ?? ''}`;
  return cause === undefined || why.toLowerCase().includes(cause.toLowerCase());
}

/** `unfinished` is `running` or `stalled`, where a trace cannot tell which. */
function mayBe(status: SummaryStatus, wanted: SummaryStatus): boolean {
  const both = [status, wanted];
  return (
    status === wanted ||
    (both.includes('unfinished') && (both.includes('running') || both.includes('stalled')))
  );
}

function readLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
