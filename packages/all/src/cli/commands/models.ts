import { CostTracker, type FoundPrice, PRICES, PRICES_DATE } from '@agentrig/cost';
import type { Usage } from '@agentrig/providers';
import type { Command } from 'commander';
import { helpNotes } from '../help-notes.js';
import { readPriceFile } from '../prices/price-file.js';
import { jsonOption, pricesOption } from '../shared-options.js';
import type { Terminal } from '../terminal.js';

interface Options {
  readonly prices?: string;
  readonly json?: boolean;
}

type Rates = Pick<FoundPrice, 'input' | 'output' | 'cacheRead' | 'cacheWrite'>;

type ListedModel = FoundPrice & { readonly now?: Rates; readonly pricesDate: string };

const HEADINGS = ['model', 'vendor', 'input', 'output', 'cache read', 'cache write', 'context', ''];
const NUMBER_COLUMNS = [2, 3, 4, 5, 6];

const MEDIA_RATES = [
  ['audioInput', 'audio input'],
  ['audioOutput', 'audio output'],
  ['imageInput', 'image input'],
  ['imageOutput', 'image output'],
] as const;
const FEES = [
  ['perRequest', 'request'],
  ['perSearch', 'search'],
  ['perImage', 'image'],
  ['perCharacter', 'character'],
  ['perSecond', 'second'],
] as const;
const NOTHING_USED = {
  inputTokens: 0,
  outputTokens: 0,
  searches: 0,
  images: 0,
  characters: 0,
  seconds: 0,
};

const NOTES = helpNotes(
  'JSON keys: pricesDate and models. Each model has id, its own pricesDate, and the fields of its entry in PRICES. If its price varies with time, it also has now.',
);

export function addModelsCommand(program: Command, terminal: Terminal): void {
  program
    .command('models')
    .description('list the models that have a price, and exit with 1 if none matches')
    .summary('list the models that have a price')
    .addHelpText('after', NOTES)
    .argument('[filter]', 'part of an id or of a vendor, or a whole id in any spelling')
    .addOption(pricesOption())
    .addOption(jsonOption())
    .action((filter: string | undefined, options: Options) =>
      list(filter ?? '', options, terminal),
    );
}

async function list(filter: string, options: Options, terminal: Terminal): Promise<void> {
  const file = options.prices === undefined ? undefined : await readPriceFile(options.prices);
  const tracker = new CostTracker({ prices: file });
  const listed = Object.entries({ ...PRICES, ...file?.prices }).map(([id, price]) => ({
    id,
    ...price,
  }));
  const models = matching(listed, filter.trim().toLowerCase(), tracker).map((price) => ({
    ...price,
    ...(price.periods && { now: ratesNow(price, tracker) }),
    pricesDate: file && Object.hasOwn(file.prices, price.id) ? file.date : PRICES_DATE,
  }));
  const date = file?.date ?? PRICES_DATE;
  if (models.length === 0) terminal.exitCode = 1;
  if (options.json) {
    terminal.printJson({ pricesDate: date, models });
  } else if (models.length === 0) {
    terminal.print([`No model matches "${filter}" in the prices of ${date}.`]);
  } else {
    const rows = inColumns([HEADINGS, ...models.map((model) => toCells(model, date))]);
    terminal.print([`Prices of ${date}, in USD per million tokens`, ...rows]);
  }
}

function matching(listed: FoundPrice[], filter: string, tracker: CostTracker): FoundPrice[] {
  const spelt = filter ? tracker.findPrice(filter) : undefined;
  return listed.filter(({ id, vendor = '', aliases = [] }) => {
    const names = [id, vendor, ...aliases];
    return id === spelt?.id || names.some((name) => name.toLowerCase().includes(filter));
  });
}

/** A price that varies may have changed since the table's date, so one token of each kind is priced. */
function ratesNow({ id, cacheRead, cacheWrite }: FoundPrice, tracker: CostTracker): Rates {
  const perRequest = tracker.record(id, NOTHING_USED);
  const rateOf = (usage: Partial<Usage>): number => {
    const usd = tracker.record(id, { ...NOTHING_USED, inputTokens: 1, ...usage }) - perRequest;
    return Number((usd * 1e6).toFixed(6));
  };
  return {
    input: rateOf({}),
    output: rateOf({ inputTokens: 0, outputTokens: 1 }),
    cacheRead: cacheRead && rateOf({ cacheReadTokens: 1 }),
    cacheWrite: cacheWrite && rateOf({ cacheWriteTokens: 1 }),
  };
}

function toCells(price: ListedModel, date: string): string[] {
  const { id, vendor, contextWindow } = price;
  const { input, output, cacheRead, cacheWrite } = price.now ?? price;
  const notes = [
    price.longContext && 'dearer for long input',
    price.periods && 'right now; varies with time',
    price.pricesDate !== date && `built-in price of ${price.pricesDate}`,
    ...otherRates(price),
  ];
  const cells = [id, vendor, input, output, cacheRead, cacheWrite, contextWindow];
  return [...cells.map((cell) => String(cell ?? '-')), notes.filter(Boolean).join(', ')];
}

/** The rates that too few models have to give each a column. */
function otherRates(price: FoundPrice): string[] {
  const { speedMultipliers = {}, regionMultipliers = {} } = price;
  return [
    ...MEDIA_RATES.flatMap(([name, words]) => (price[name] ? `${words} ${price[name]}` : [])),
    ...FEES.flatMap(([name, unit]) =>
      price[name] ? `$${Number(price[name].toPrecision(4))} per ${unit}` : [],
    ),
    ...Object.entries(speedMultipliers).map(([speed, factor]) => `${speed} x${factor}`),
    ...Object.entries(regionMultipliers).map(
      ([region, factor]) => `${region === '*' ? 'any region' : `region ${region}`} x${factor}`,
    ),
  ];
}

function inColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = HEADINGS.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell[NUMBER_COLUMNS.includes(column) ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
