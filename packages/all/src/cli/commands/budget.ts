import type { StoredBudget } from '@agentrig/cost/internal';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { jsonOption, prefixOption, STATE } from '../shared-options.js';
import { findState, type SourceFlags } from '../source/source.js';
import { withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { dollars, table } from '../text.js';
import { isoTime, TimeZone } from '../time.js';

interface StatusFlags extends SourceFlags {
  readonly key?: string;
  readonly json?: boolean;
}

const NOTES = helpNotes(
  'A budget appears once it has allowed or refused a call, with the limit that it had at its latest call.',
  'JSON keys: budgets, each with key, period, spentUsd, heldUsd, limitUsd, remainingUsd and resetsAt.',
);

export function addBudgetCommand(program: Command, terminal: Terminal): void {
  program
    .command('budget')
    .description('inspect the budgets in a database')
    .command('status')
    .description('show what each budget has spent, has reserved and has left in its current period')
    .addHelpText('after', NOTES)
    .argument('[state]', STATE)
    .option('--key <key>', 'only the budgets with this key')
    .addOption(prefixOption())
    .addOption(jsonOption())
    .action(async (location: string | undefined, flags: StatusFlags) => {
      const source = await findState(location, flags);
      const all = await withState(source, 'read', (state) => state.listBudgets());
      const budgets = all.filter(({ key }) => key === (flags.key ?? key));
      if (flags.key !== undefined && budgets.length === 0) terminal.exitCode = 1;
      if (flags.json) {
        terminal.printJson({
          budgets: budgets.map((budget) => ({ ...budget, resetsAt: isoTime(budget.resetsAt) })),
        });
      } else
        terminal.print(
          budgets.length > 0 ? budgetLines(budgets) : ['Found no budget that has been used.'],
        );
    });
}

function budgetLines(budgets: readonly StoredBudget[]): string[] {
  const utc = new TimeZone();
  const amount = (usd: number | undefined): string => (usd === undefined ? '-' : dollars(usd));
  const rows = budgets.map(
    ({ key, period, spentUsd, heldUsd, limitUsd, remainingUsd, resetsAt }) => [
      key,
      period ?? '-',
      ...[spentUsd, heldUsd, limitUsd, remainingUsd].map(amount),
      resetsAt === undefined ? 'never' : utc.day(resetsAt),
    ],
  );
  const header = ['budget', 'period', 'spent', 'held', 'limit', 'left', 'resets (UTC)'];
  return table([header, ...rows], (column) => column >= 2 && column <= 5);
}
