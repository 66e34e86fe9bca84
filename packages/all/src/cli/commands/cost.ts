import { CostTracker, PRICES_DATE, type ServiceTier, UnknownModelError } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { formatUsd } from '@agentrig/internal/format-usd';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { readPriceFile } from '../prices/price-file.js';
import { jsonOption, pricesOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

interface Options {
  readonly model: string;
  readonly input: number;
  readonly output: number;
  readonly calls: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  readonly vendor?: string;
  readonly tier: ServiceTier;
  readonly prices?: string;
  readonly json?: boolean;
}

export function addCostCommand(program: Command, terminal: Terminal): void {
  program
    .command('cost')
    .description('price a number of equal calls')
    .requiredOption('--model <id>', 'the model (required)')
    .requiredOption(
      '--input <tokens>',
      'input tokens per call, cached ones included (required)',
      parseCount,
    )
    .requiredOption('--output <tokens>', 'output tokens per call (required)', parseCount)
    .option('--calls <number>', 'how many calls', parseCount, 1)
    .option('--cache-read <tokens>', 'input tokens read from a cache', parseCount, 0)
    .option('--cache-write <tokens>', 'input tokens written to a cache', parseCount, 0)
    .option('--vendor <name>', 'who bills, such as groq or bedrock')
    .addOption(
      new Option('--tier <name>', 'the service tier')
        .choices(['standard', 'batch', 'flex', 'priority'])
        .default('standard'),
    )
    .addOption(pricesOption())
    .addOption(jsonOption())
    .action((options: Options) => showCost(options, terminal));
}

async function showCost(options: Options, terminal: Terminal): Promise<void> {
  const { model, calls, vendor, tier: serviceTier } = options;
  if (options.cacheRead + options.cacheWrite > options.input) {
    throw new Error(
      '--cache-read and --cache-write add up to more than --input, which includes them',
    );
  }
  const file = options.prices === undefined ? undefined : await readPriceFile(options.prices);
  const tracker = new CostTracker({ prices: file });
  const usage = {
    inputTokens: options.input,
    outputTokens: options.output,
    cacheReadTokens: options.cacheRead,
    cacheWriteTokens: options.cacheWrite,
  };
  const perCallUsd = orCannotPrice(() => tracker.record(model, usage, { vendor, serviceTier }));
  // Fifteen digits are all that a number holds, and the rest is the noise of multiplying.
  const totalUsd = Number((perCallUsd * calls).toPrecision(15));
  const { id: pricedAs = model, vendor: biller } = tracker.findPrice(model, { vendor }) ?? {};
  const pricesDate = file && Object.hasOwn(file.prices, pricedAs) ? file.date : PRICES_DATE;

  if (options.json) {
    const call = { model, pricedAs, vendor: biller, serviceTier, ...usage };
    terminal.printJson({ ...call, calls, perCallUsd, totalUsd, pricesDate });
    return;
  }
  terminal.print([
    `${pricedAs}${biller ? ` at ${biller}` : ''}, ${serviceTier} tier, prices of ${pricesDate}`,
    `${formatUsd(perCallUsd)} per call of ${count(options.input)} input and ${count(options.output)} output tokens`,
    ...(calls === 1 ? [] : [`${formatUsd(totalUsd)} for ${count(calls)} calls`]),
  ]);
}

/** The library's advice is a line of code, which is of no use in a shell. */
function orCannotPrice(price: () => number): number {
  try {
    return price();
  } catch (cause) {
    const advice = UnknownModelError.find(cause)
      ? ' "agentrig models" lists the known prices, and --prices takes newer ones.'
      : '';
    const problem = describeThrown(cause).replace(/ To add it, .*/s, '');
    throw new Error(`cannot price the call: ${problem}${advice}`, { cause });
  }
}

/** Digits only: `1,500` and `1.500` mean different numbers in different countries. */
function parseCount(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Write a whole number in digits only, such as 1500.');
}

function count(value: number): string {
  return value.toLocaleString('en-US');
}
