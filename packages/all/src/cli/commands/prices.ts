import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { PRICES } from '@agentrig/cost';
import { convertPrices } from '@agentrig/cost/convert';
import type { Command } from 'commander';
import { describeDiff } from '../prices/describe-diff.js';
import { diffPrices } from '../prices/diff-prices.js';
import { readPriceFile } from '../prices/read-price-file.js';
import { nameOfSource, readSource } from '../prices/read-source.js';
import { retiredPrices } from '../prices/retired-prices.js';
import { writePriceFile } from '../prices/write-price-file.js';
import type { Terminal } from '../terminal.js';

interface Options {
  readonly from: string;
  readonly out: string;
  readonly json?: boolean;
}

const GENAI_PRICES =
  'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json';

export function addPricesCommand(program: Command, terminal: Terminal): void {
  program
    .command('prices')
    .description('keep prices up to date')
    .command('refresh')
    .description('write a price file from the JSON that genai-prices or LiteLLM publishes')
    .option('--from <url-or-file>', 'where to read it', GENAI_PRICES)
    .option('--out <file>', 'the file to write', 'agentrig-prices.json')
    .option('--json', 'print what changed as JSON')
    .action((options: Options) => refresh(options, terminal));
}

async function refresh({ from, out, json }: Options, terminal: Terminal): Promise<void> {
  if (resolve(from) === resolve(out)) throw new Error('--out would overwrite the file in --from.');
  const { file, skipped } = convertPrices(await readSource(from));
  const old = await readPriceFile(out).catch(() => undefined);
  const isDamaged = old === undefined && existsSync(out);
  const diff = diffPrices(old?.prices ?? PRICES, file.prices);
  const prices = { ...retiredPrices(old, file), ...file.prices };
  await writePriceFile(out, { ...file, prices });
  if (isDamaged) terminal.warn(`replaced ${out}, which was not a usable price file.`);

  const { date, source } = file;
  const models = Object.keys(prices).length;
  if (json) {
    terminal.printJson({ out, date, source, models, ...diff, skipped });
    return;
  }
  terminal.print([
    `Read ${source} data from ${nameOfSource(from)}, and compared it with ${old ? out : 'the built-in table'}:`,
    ...describeDiff(diff),
    `Wrote ${models} models to ${out}. Left out ${skipped.length} with no price by the token.`,
    `Use it with --prices ${out}, or in code with loadPrices(text).`,
  ]);
}
