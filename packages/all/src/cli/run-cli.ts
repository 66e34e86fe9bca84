import { describeThrown } from '@agentrig/internal/describe-thrown';
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addBudgetCommand } from './commands/budget.js';
import { addCostCommand } from './commands/cost.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addModelsCommand } from './commands/models.js';
import { addOnceCommand } from './commands/once.js';
import { addPricesCommand } from './commands/prices.js';
import { addRunsCommand } from './commands/runs.js';
import { addSpendCommand } from './commands/spend.js';
import { addStateCommand } from './commands/state.js';
import { addTraceCommand } from './commands/trace.js';
import { addValidateCommand } from './commands/validate.js';
import { type Streams, Terminal } from './terminal.js';

const COULD_NOT_RUN = 2;
const EXIT_CODES = '\nExit codes: 0 done, 1 the answer is no, 2 the command could not run.';

/** Runs the `agentrig` command. Whatever a command throws becomes one line and exit code 2. */
export async function runCli(args: readonly string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams, [...args, process.env.AGENTRIG_STATE ?? '']);
  const program = new Command('agentrig')
    .description('look into the runs of LLM agents, settle them, check replies and price calls')
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand('help [command]', "print a command's help")
    .addHelpText('afterAll', EXIT_CODES)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => streams.stdout.write(text), writeErr: () => {} });

  addRunsCommand(program, terminal);
  addSpendCommand(program, terminal);
  addOnceCommand(program, terminal);
  addBudgetCommand(program, terminal);
  addValidateCommand(program, terminal);
  addCostCommand(program, terminal);
  addModelsCommand(program, terminal);
  addPricesCommand(program, terminal);
  addTraceCommand(program, terminal);
  addStateCommand(program, terminal);
  addDoctorCommand(program, terminal);

  try {
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    terminal.warn(describeFailure(error).replaceAll('\n', ' '));
    return COULD_NOT_RUN;
  }
}

function describeFailure(error: unknown): string {
  if (!(error instanceof CommanderError)) return describeThrown(error);
  if (error.code === 'commander.help')
    return 'a command is missing or unknown. Add --help for the list.';
  // The value of an unknown option may be a secret, as in `--api-key=…`.
  return error.message.replace(/^error: /, '').replace(/^(unknown option '[^=]*)=.*'/s, "$1'");
}
