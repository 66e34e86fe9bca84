import { Budget, type ModelPrice } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type DoctorCheck, doctorChecks } from '../doctor/checks.js';
import { checkLive, describeLive, type LiveReport } from '../doctor/live.js';
import { FORMAT_NAMES } from '../doctor/requests.js';
import { chooseTargets, PROVIDER_NAMES, type TargetFlags } from '../doctor/targets.js';
import { helpNotes } from '../help-notes.js';
import { jsonOption, listOf } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

interface Finding {
  readonly name: string;
  readonly ok: boolean;
  readonly detail: string;
}

interface LiveFlags extends TargetFlags {
  readonly price?: ModelPrice;
  readonly budget?: number;
  readonly timeout?: number;
}

interface Options extends LiveFlags {
  readonly live?: boolean;
  readonly json?: boolean;
}

const BUDGET_USD = 0.05;
const TIMEOUT_SECONDS = 60;
const DECIMAL = /^\d{0,6}\.?\d{1,6}$/;

const NOTES = helpNotes(
  'JSON keys: ok and checks, each with name, ok and detail. --live adds live, with ok, budgetUsd, spentUsd and providers. Each provider has name, origin, model and checks, and each of those has name, ok, read, priced, classified, skipped, costUsd and detail.',
);

export function addDoctorCommand(program: Command, terminal: Terminal): void {
  program
    .command('doctor')
    .description('check this installation, offline unless --live, and exit with 1 if a check fails')
    .summary('check this installation offline, or against providers')
    .option('--live', 'also send four small, billed requests to each provider whose key is set')
    .addOption(jsonOption())
    .optionsGroup('With --live:')
    .addOption(
      new Option('--provider <names>', `only these of ${PROVIDER_NAMES.join(', ')}`)
        .argParser(listOf(PROVIDER_NAMES))
        .conflicts('baseUrl'),
    )
    .option('--base-url <url>', 'only this server, such as http://localhost:11434/v1')
    .addOption(new Option('--format <name>', 'its format (default: openai)').choices(FORMAT_NAMES))
    .option('--key-env <name>', 'the variable that holds its key (default: no key is sent)')
    .option('--model <id>', 'the model for --provider or --base-url (default: a cheap one)')
    .option('--price <input,output>', "the model's USD per million tokens, or free", parsePrice)
    .option('--budget <usd>', `the most to spend in all (default: ${BUDGET_USD})`, parseAmount)
    .option(
      '--timeout <seconds>',
      `the limit on each request (default: ${TIMEOUT_SECONDS})`,
      parseAmount,
    )
    .addHelpText('after', NOTES)
    .action((options: Options) => runDoctor(options, terminal));
}

async function runDoctor(
  { live: isLive, json, ...flags }: Options,
  terminal: Terminal,
): Promise<void> {
  if (!isLive && Object.keys(flags).length > 0) {
    throw new Error('every option but --json needs --live, which sends billed requests.');
  }
  const checks = await Promise.all(Object.entries(doctorChecks).map(examine));
  const live = isLive ? await runLive(flags, terminal) : undefined;
  const ok = checks.every((check) => check.ok) && live?.ok !== false;
  if (json) terminal.printJson({ ok, checks, ...(live && { live }) });
  else terminal.print([...checks.map(describeFinding), ...(live ? describeLive(live) : [])]);
  if (!ok) terminal.exitCode = 1;
}

async function runLive(flags: LiveFlags, terminal: Terminal): Promise<LiveReport> {
  const { price, budget: limitUsd = BUDGET_USD, timeout = TIMEOUT_SECONDS } = flags;
  if (price && flags.model === undefined) throw new Error('--price needs --model.');
  const targets = chooseTargets(flags);
  terminal.showProgress(`Asking ${targets.map(({ name }) => name).join(', ')}…`);
  const budget = new Budget({ limitUsd });
  const report = await checkLive(targets, { budget, price, timeoutMs: timeout * 1000 });
  terminal.showProgress('');
  return report;
}

async function examine([name, check]: [string, DoctorCheck]): Promise<Finding> {
  try {
    return { name, ok: true, detail: await check() };
  } catch (error) {
    return { name, ok: false, detail: describeThrown(error) };
  }
}

function describeFinding({ name, ok, detail }: Finding): string {
  return `${ok ? 'ok  ' : 'FAIL'} ${name}: ${detail}`;
}

function parseAmount(text: string): number {
  if (DECIMAL.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Write a number above 0, such as 0.5.');
}

function parsePrice(text: string): ModelPrice {
  const rates = (text === 'free' ? '0,0' : text).split(',');
  if (rates.length === 2 && rates.every((rate) => DECIMAL.test(rate))) {
    return { input: Number(rates[0]), output: Number(rates[1]) };
  }
  throw new InvalidArgumentError('Write free, or the input and output rates, such as 0.15,0.6.');
}
