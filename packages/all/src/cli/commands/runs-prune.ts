import { stat } from 'node:fs/promises';
import type { JournalStore, RunKey } from '@agentrig/trace';
import type { RunSummary } from '@agentrig/trace/internal';
import type { Command } from 'commander';
import { createRig } from '../../create-rig.js';
import { helpNotes } from '../help-notes.js';
import { storedRuns } from '../runs/list-runs.js';
import { type PrunedRun, type Pruning, pruneTraces } from '../runs/prune-traces.js';
import { jsonOption, prefixOption, tenantOption } from '../shared-options.js';
import { findSource, type SourceFlags } from '../source/source.js';
import { type State, withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { plural, table } from '../text.js';
import { isoTime, readTime, TimeZone } from '../time.js';

interface PruneFlags extends SourceFlags {
  readonly olderThan: string;
  readonly tenant?: string;
  readonly includeUnfinished?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

type Candidate = Pick<RunSummary, 'tenant' | 'status' | 'updatedAt'>;

const FINISHED: readonly string[] = ['done', 'failed', 'canceled'];

const NOTES = helpNotes(
  'In a folder, a *.jsonl file is deleted only if agentrig wrote all of it and every run in it is being removed. Tenants that use the same run id share a file, which --tenant keeps and reports with exit code 1. Symbolic links are not followed.',
  'JSON keys: dryRun, before, count and runs, each with id, tenant and file.',
);

export function addPruneCommand(runs: Command, terminal: Terminal): void {
  runs
    .command('prune')
    .description('remove old runs that are done, failed or canceled')
    .addHelpText('after', NOTES)
    .argument(
      '[source]',
      'a folder of traces, a SQLite file or a PostgreSQL URL (default: $AGENTRIG_STATE)',
    )
    .requiredOption(
      '--older-than <time>',
      'only runs that last changed before this: 30d, 0s or an ISO date in UTC',
    )
    .addOption(tenantOption())
    .option('--include-unfinished', 'also those that are running, stalled, paused or ready')
    .option('--dry-run', 'say what would be removed, and remove nothing')
    .addOption(prefixOption())
    .addOption(jsonOption())
    .action((source: string | undefined, flags: PruneFlags) => prune(source, flags, terminal));
}

async function prune(
  location: string | undefined,
  flags: PruneFlags,
  terminal: Terminal,
): Promise<void> {
  const { dryRun = false } = flags;
  const zone = new TimeZone();
  const now = Date.now();
  const before = readTime('--older-than', flags.olderThan, zone, now);
  if (before > now) throw new Error('--older-than is in the future');
  const source = await findSource(location === undefined ? [] : [location], flags);
  const shouldGo = ({ tenant, status, updatedAt }: Candidate): boolean =>
    (flags.tenant === undefined || tenant === flags.tenant) &&
    (flags.includeUnfinished || FINISHED.includes(status)) &&
    updatedAt !== undefined &&
    updatedAt <= before;

  const runs: PrunedRun[] =
    source.kind === 'traces'
      ? await pruneFolder(source.paths.join(), {
          shouldGo,
          tenant: flags.tenant,
          isDryRun: dryRun,
          terminal,
        })
      : await withState(source, dryRun ? 'read' : 'write', (state) =>
          dryRun
            ? findPrunable(state.journal(), shouldGo, terminal)
            : pruneState(state, now - before, flags),
        );

  if (flags.json) {
    const listed = runs.map(({ id, tenant, file }) => ({ id, tenant, file }));
    terminal.printJson({ dryRun, before: isoTime(before), count: runs.length, runs: listed });
    return;
  }
  const rows = runs.map(({ id, tenant = '-', file = '' }) => [id, tenant, file]);
  terminal.print(table(rows, () => false));
  const what = `${plural(runs.length, 'run')} that last changed before ${zone.clock(before)} UTC`;
  terminal.print([dryRun ? `Would remove ${what}. Nothing was removed.` : `Removed ${what}.`]);
}

async function pruneFolder(folder: string, pruning: Pruning): Promise<PrunedRun[]> {
  if (!(await stat(folder)).isDirectory()) {
    throw new Error(`${folder} is neither a folder of traces nor a state`);
  }
  return pruneTraces(folder, pruning);
}

async function findPrunable(
  journal: JournalStore,
  shouldGo: (run: Candidate) => boolean,
  terminal: Terminal,
): Promise<RunKey[]> {
  const runs: RunKey[] = [];
  for await (const run of storedRuns(journal, {}, terminal)) {
    if (shouldGo(run)) runs.push({ id: run.id, tenant: run.tenant });
  }
  return runs;
}

async function pruneState(state: State, olderThanMs: number, flags: PruneFlags): Promise<RunKey[]> {
  const { tenant, includeUnfinished } = flags;
  const store = state.journal();
  const removed: RunKey[] = [];
  // `rig.runs.prune` also frees the runs' keys, but gives only a count.
  const journal: JournalStore = {
    ...store,
    async prune(filter) {
      const keys = await store.prune(filter);
      removed.push(...keys);
      return keys;
    },
  };
  const { runs } = createRig({ state: { gate: state.gate, budgets: state.budgets, journal } });
  await runs.prune({ olderThanMs, includeUnfinished, ...(tenant !== undefined && { tenant }) });
  return removed;
}
