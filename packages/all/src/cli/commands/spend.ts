import {
  journalSpending,
  SPENDING_DIMENSIONS,
  type Spending,
  type SpendingDimension,
  type SpendingRow,
  SpendingTable,
  spendingBy,
  totalSpending,
} from '@agentrig/trace/internal';
import { type Command, Option } from 'commander';
import { helpNotes } from '../help-notes.js';
import { storedRuns, summarizeTraces } from '../runs/list-runs.js';
import { costOf } from '../runs/run-text.js';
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
import { count, csvLine, plural, table } from '../text.js';
import {
  addPeriodOptions,
  describePeriod,
  isWithin,
  type Period,
  periodJson,
  readPeriod,
  type TimeFlags,
} from '../time.js';

interface SpendFlags extends CommonFlags, TimeFlags {
  readonly by?: readonly SpendingDimension[];
  readonly csv?: boolean;
}

const FIGURES = [
  'calls',
  'inputTokens',
  'outputTokens',
  'costUsd',
  'estimatedUsd',
  'estimatedShare',
  'unpricedCalls',
] as const;

const NOTES = helpNotes(
  'Each cost counts once, at the time when it was charged, for the tenant of its innermost run. A cost.charge counts as a call. A + after a cost means that some calls had no price.',
  'The estimated column is the share of the cost that is an estimate, as for a stream that was cut off. In a database, it includes the reservations of calls that never finished.',
  'JSON keys: by, since, until, timeZone, total and rows. Each row has the names in --by, calls, inputTokens, outputTokens, costUsd, estimatedUsd, estimatedShare and unpricedCalls.',
  'The CSV has the same columns as those rows. Text that a spreadsheet would read as a formula starts with an apostrophe.',
);

export function addSpendCommand(program: Command, terminal: Terminal): void {
  const spend = program
    .command('spend')
    .description('sum what was spent by tenant, day, model or label')
    .addHelpText('after', NOTES)
    .argument('[source...]', SOURCES)
    .option(
      '--by <list>',
      `any of ${SPENDING_DIMENSIONS.join(', ')} (default: tenant)`,
      listOf(SPENDING_DIMENSIONS),
    );
  addSourceOptions(addPeriodOptions(spend).addOption(zoneOption()))
    .addOption(new Option('--csv', 'print CSV for a spreadsheet').conflicts('json'))
    .action((sources: string[], flags: SpendFlags) => showSpending(sources, flags, terminal));
}

async function showSpending(
  sources: string[],
  flags: SpendFlags,
  terminal: Terminal,
): Promise<void> {
  const { by = ['tenant'] } = flags;
  const period = readPeriod(flags);
  const all = await readSpending(await findSource(sources, flags), flags, period, terminal);
  const wanted = all.filter(({ tenant }) => isOfTenant(flags, tenant));
  const rows = spendingBy(wanted, by).map(withShare);
  const total = withShare(totalSpending(wanted));
  if (flags.json) terminal.printJson({ by, ...periodJson(period), total, rows });
  else if (flags.csv) {
    const columns = [...by, ...FIGURES];
    terminal.print([columns, ...rows.map((row) => columns.map((name) => row[name]))].map(csvLine));
  } else terminal.print(spendingLines(rows, total, by, period));
}

async function readSpending(
  source: Source,
  flags: SpendFlags,
  period: Period,
  terminal: Terminal,
): Promise<SpendingRow[]> {
  const dayOf = (time: number): string => period.zone.day(time);
  if (source.kind === 'traces') {
    const { spending } = await summarizeTraces(source.paths, terminal, {
      dayOf,
      countsCostAt: (time) => isWithin(period, time),
      keepsRunsOf: () => false,
    });
    return spending;
  }
  return withState(source, 'read', async (state) => {
    const journal = state.journal();
    const sums = new SpendingTable();
    for await (const run of storedRuns(journal, { since: period.since }, terminal)) {
      // A run without a tenant may have inner runs of any.
      if (run.tenant !== undefined && !isOfTenant(flags, run.tenant)) continue;
      for (const { at, ...cost } of journalSpending(run, await journal.entries(run))) {
        if (isWithin(period, at)) sums.add({ ...cost, day: dayOf(at) });
      }
    }
    return sums.rows();
  });
}

function withShare<Row extends Spending>(row: Row): Row & { readonly estimatedShare: number } {
  const share = row.costUsd > 0 ? row.estimatedUsd / row.costUsd : 0;
  return { ...row, estimatedShare: Number(share.toPrecision(4)) };
}

function spendingLines(
  rows: readonly SpendingRow[],
  total: Spending,
  by: readonly SpendingDimension[],
  period: Period,
): string[] {
  const names = by.map((name) => (name === 'day' ? `day (${period.zone.name})` : name));
  const lines = table(
    [
      [...names, 'calls', 'tokens in', 'tokens out', 'cost', 'estimated'],
      ...rows.map((row) => [...by.map((name) => row[name] ?? '-'), ...figuresOf(row)]),
      [...by.map((_, column) => (column === 0 ? 'total' : '')), ...figuresOf(total)],
    ],
    (column) => column >= by.length,
  );
  const when = describePeriod(period);
  const notes = [
    ...(when === '' ? [] : [`Spent ${when}.`]),
    ...(total.unpricedCalls > 0
      ? [`A + leaves out ${plural(total.unpricedCalls, 'call')} with no price.`]
      : []),
  ];
  return notes.length > 0 ? [...lines, '', ...notes] : lines;
}

function figuresOf(row: Spending): string[] {
  const percent = 100 * withShare(row).estimatedShare;
  const estimated = percent > 0 && percent < 0.1 ? '<0.1%' : `${percent.toFixed(1)}%`;
  return [
    count(row.calls),
    count(row.inputTokens),
    count(row.outputTokens),
    costOf(row),
    estimated,
  ];
}
