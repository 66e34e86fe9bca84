import { CostTracker, PRICES_DATE, type ServiceTier, UnknownModelError } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { formatUsd } from '@agentrig/internal/format-usd';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { helpNotes } from '../help-notes.js';
import { readPriceFile } from '../prices/price-file.js';
import { jsonOption, pricesOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

/** The further counts of a `Usage`, each with its flag and the flag's help. */
const UNITS = [
  ['audioInput', '--audio-input <tokens>', 'input tokens that are audio'],
  ['audioOutput', '--audio-output <tokens>', 'output tokens that are audio'],
  ['imageInput', '--image-input <tokens>', 'input tokens that are images'],
  ['imageOutput', '--image-output <tokens>', 'output tokens that are images'],
  ['searches', '--searches <number>', "web searches, or a reranker's search units"],
  ['images', '--images <number>', 'images generated'],
  ['characters', '--characters <number>', 'characters spoken'],
  ['seconds', '--seconds <number>', 'seconds of audio or video'],
] as const;

interface Options extends Partial<Readonly<Record<(typeof UNITS)[number][0], number>>> {
  readonly model: string;
  readonly input: number;
  readonly output: number;
  readonly calls: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  readonly vendor?: string;
  readonly tier: ServiceTier;
  readonly speed?: string;
  readonly region?: string;
  readonly prices?: string;
  readonly json?: boolean;
}

const NOTES = helpNotes(
  'Cached, audio and image tokens are part of --input and --output. For a model that bills no tokens, pass --input 0 --output 0. A model that --prices lacks keeps its built-in price.',
  'JSON keys: model, pricedAs, vendor, serviceTier, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, calls, perCallUsd, totalUsd, pricesDate, and the speed, region and units that you gave.',
);

export function addCostCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command('cost')
    .description('price a number of equal calls')
    .addHelpText('after', NOTES)
    .requiredOption('--model <id>', 'the model (required)')
    .requiredOption(
      '--input <tokens>',
      'input tokens per call, cached ones included (required)',
      parseCount,
    )
    .requiredOption('--output <tokens>', 'output tokens per call (required)', parseCount)
    .option('--calls <number>', 'how many calls', parseCount, 1)
    .option('--cache-read <tokens>', 'input tokens read from a cache', parseCount, 0)
    .option('--cache-write <tokens>', 'input tokens written to a cache', parseCount, 0);
  for (const [, flag, help] of UNITS) command.option(flag, help, parseCount);
  command
    .option('--vendor <name>', 'who bills, such as groq or bedrock')
    .addOption(
      new Option('--tier <name>', 'the service tier')
        .choices(['standard', 'batch', 'flex', 'priority', 'ultrafast'])
        .default('standard'),
    )
    .option('--speed <name>', "Anthropic's speed, such as fast")
    .option('--region <name>', 'the region that inference is restricted to, such as us')
    .addOption(pricesOption())
    .addOption(jsonOption())
    .action((options: Options) => showCost(options, terminal));
}

async function showCost(options: Options, terminal: Terminal): Promise<void> {
  const { model, calls, vendor, tier: serviceTier, speed, region } = options;
  checkParts(options);
  const file = options.prices === undefined ? undefined : await readPriceFile(options.prices);
  const tracker = new CostTracker({ prices: file });
  const units = UNITS.flatMap(([name]) =>
    options[name] === undefined ? [] : [[name, options[name]] as const],
  );
  const usage = {
    inputTokens: options.input,
    outputTokens: options.output,
    cacheReadTokens: options.cacheRead,
    cacheWriteTokens: options.cacheWrite,
    ...Object.fromEntries(units),
  };
  const perCallUsd = orCannotPrice(() =>
    tracker.record(model, usage, { vendor, serviceTier, speed, region }),
  );
  // Fifteen digits are all that a number holds, and the rest is the noise of multiplying.
  const totalUsd = Number((perCallUsd * calls).toPrecision(15));
  const {
    id: pricedAs = model,
    vendor: biller,
    perSearch,
  } = tracker.findPrice(model, { vendor }) ?? {};
  // A tracker assumes a fee, which is right for a budget and wrong for a quote.
  if (options.searches && perSearch === undefined && perCallUsd > 0) {
    throw new Error(`cannot price the call: No search fee is known for '${model}'.`);
  }
  const pricesDate = file && Object.hasOwn(file.prices, pricedAs) ? file.date : PRICES_DATE;

  if (options.json) {
    const call = { model, pricedAs, vendor: biller, serviceTier, speed, region, ...usage };
    terminal.printJson({ ...call, calls, perCallUsd, totalUsd, pricesDate });
    return;
  }
  const terms = [`${serviceTier} tier`, speed && `${speed} speed`, region && `region ${region}`];
  const others = units.map(([name, used]) => `, ${name} ${count(used)}`);
  terminal.print([
    `${pricedAs}${biller ? ` at ${biller}` : ''}, ${terms.filter(Boolean).join(', ')}, prices of ${pricesDate}`,
    `${formatUsd(perCallUsd)} per call of ${count(options.input)} input and ${count(options.output)} output tokens${others.join('')}`,
    ...(calls === 1 ? [] : [`${formatUsd(totalUsd)} for ${count(calls)} calls`]),
  ]);
}

function checkParts(options: Options): void {
  const { audioInput = 0, imageInput = 0, audioOutput = 0, imageOutput = 0 } = options;
  const sums = [
    ['--cache-read and --cache-write', options.cacheRead + options.cacheWrite, 'input'],
    ['--audio-input and --image-input', audioInput + imageInput, 'input'],
    ['--audio-output and --image-output', audioOutput + imageOutput, 'output'],
  ] as const;
  for (const [flags, sum, whole] of sums) {
    if (sum > options[whole])
      throw new Error(`${flags} add up to more than --${whole}, which includes them`);
  }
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
