import { resolve } from 'node:path';
import { PRICES, type PriceFile } from '@agentrig/cost';
import { type ConvertedPrices, convertPrices } from '@agentrig/cost/convert';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { describeDiff, diffPrices } from '../prices/diff-prices.js';
import { readOldPrices, retiredPrices, writePriceFile } from '../prices/price-file.js';
import { nameOfSource, readSource } from '../prices/read-source.js';
import { jsonOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

interface Options {
  readonly from: string;
  readonly out: string;
  readonly json?: boolean;
}

const GENAI_PRICES =
  'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json';

const NOTES = helpNotes(
  'A download may take up to 30 seconds and 32 MB. If it fails or its data is bad, the old price file stays. Models and rates that the source lacks are carried over. An existing --out that is not a price file is never overwritten.',
  'JSON keys: out, pricesDate, source, modelCount, added, missing, skipped, kept and changed. The lists hold model ids, and kept names the models that kept an earlier rate. Each item of changed has model and fields, each with field, before and after.',
);

export function addPricesCommand(program: Command, terminal: Terminal): void {
  program
    .command('prices')
    .description('keep prices up to date')
    .helpCommand('help [command]', "print a command's help")
    .command('refresh')
    .description('write a price file from the JSON that genai-prices or LiteLLM publishes')
    .addHelpText('after', NOTES)
    .option('--from <url-or-file>', 'the data to read', GENAI_PRICES)
    .option('--out <file>', 'the price file to write', 'agentrig-prices.json')
    .addOption(jsonOption())
    .action((options: Options) => refresh(options, terminal));
}

async function refresh({ from, out, json }: Options, terminal: Terminal): Promise<void> {
  if (resolve(from) === resolve(out)) throw new Error('--out would overwrite the file in --from');
  const found = await readOldPrices(out);
  const old = typeof found === 'string' ? undefined : found;
  const { file, skipped, kept } = await convertSource(from, old);
  const diff = diffPrices(old?.prices ?? PRICES, file.prices);
  const prices = { ...retiredPrices(old, file), ...file.prices };
  await writePriceFile(out, { ...file, prices });
  if (found === 'damaged') terminal.warn(`replaced ${out}, which was not a usable price file`);

  const { date, source } = file;
  const modelCount = Object.keys(prices).length;
  if (json) {
    terminal.printJson({ out, pricesDate: date, source, modelCount, ...diff, skipped, kept });
    return;
  }
  terminal.print([
    `Read ${source} data from ${nameOfSource(from)}, and compared it with ${old ? out : 'the built-in prices'}:`,
    ...describeDiff(diff),
    ...(kept.length > 0 ? [`${kept.length} kept an earlier rate that the source lacks.`] : []),
    `Wrote ${modelCount} ${modelCount === 1 ? 'model' : 'models'} to ${out}. Left out ${skipped.length} with no usable price.`,
    `Use this price file with --prices ${out}, or pass its content to loadPrices.`,
  ]);
}

async function convertSource(
  from: string,
  previous: PriceFile | undefined,
): Promise<ConvertedPrices> {
  const data = await readSource(from);
  try {
    return convertPrices(data, { previous });
  } catch (cause) {
    throw new Error(`cannot use ${nameOfSource(from)}: ${describeThrown(cause)}`, { cause });
  }
}
