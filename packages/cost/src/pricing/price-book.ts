import { nearestNames } from '@agentrig/internal/nearest-names';
import type { Usage } from '@agentrig/providers';
import { checkUsage } from './check-usage.js';
import { matchPrice, type PriceIndex } from './match-price.js';
import {
  checkId,
  checkPriceOptions,
  type FoundPrice,
  type ModelPrice,
  type PriceOptions,
  type PricePeriod,
  type Tariff,
  type TierRates,
  type TokenRates,
} from './model-price.js';
import { UnknownModelError } from './unknown-model-error.js';

/** Ids can come from outside, so the cache is cleared when it reaches this size. */
const MAX_CACHED_IDS = 2048;
const MAX_NEAR_NAMES = 3;

/** Prices calls from a stack of tables, and remembers how each id was matched. */
export class PriceBook {
  readonly #own: readonly PriceIndex[];
  readonly #shared: () => readonly PriceIndex[];
  readonly #matches = new Map<string | undefined, Map<string, FoundPrice | null>>();
  #matchCount = 0;
  #matchedAgainst: readonly PriceIndex[] | undefined;

  /** `shared` must return a new array whenever one of its tables has changed. */
  constructor(shared: () => readonly PriceIndex[], own: readonly PriceIndex[] = []) {
    this.#shared = shared;
    this.#own = own;
  }

  /** A book in which `table` overrides this one. */
  withTable(table: PriceIndex): PriceBook {
    return new PriceBook(this.#shared, [table, ...this.#own]);
  }

  find(model: string, vendor: string | undefined): FoundPrice | undefined {
    const shared = this.#shared();
    if (shared !== this.#matchedAgainst || this.#matchCount >= MAX_CACHED_IDS) {
      this.#matches.clear();
      this.#matchCount = 0;
      this.#matchedAgainst = shared;
    }
    const cached = this.#matches.get(vendor)?.get(model);
    return cached === undefined ? this.#match(model, vendor) : (cached ?? undefined);
  }

  /** The cost in picodollars, or `undefined` if there is no price. Bad arguments throw. */
  tryCost(model: string, usage: Usage, options: PriceOptions): number | undefined {
    checkPriceOptions(options);
    const price = this.find(model, options.vendor);
    checkUsage(usage);
    const rates = price && ratesFor(price, usage.inputTokens, options);
    return rates && costOf(usage, rates);
  }

  /** The cost in picodollars. */
  cost(model: string, usage: Usage, options: PriceOptions): number {
    const picoUsd = this.tryCost(model, usage, options);
    if (picoUsd !== undefined) return picoUsd;
    const lacksTier = this.find(model, options.vendor) !== undefined;
    const nearNames = lacksTier ? [] : this.#nearNames(model);
    throw new UnknownModelError(model, { ...options, nearNames, lacksTier });
  }

  #match(model: string, vendor: string | undefined): FoundPrice | undefined {
    checkId('model', model);
    if (vendor !== undefined) checkId('vendor', vendor);
    const found = matchPrice([...this.#own, ...this.#shared()], model, vendor);
    const byModel = this.#matches.get(vendor) ?? new Map();
    this.#matches.set(vendor, byModel.set(model, found ?? null));
    this.#matchCount++;
    return found;
  }

  /** The same id at other vendors comes first: it is the likeliest to be meant. */
  #nearNames(model: string): string[] {
    const keys = new Set([...this.#own, ...this.#shared()].flatMap((table) => [...table.keys]));
    const elsewhere = [...keys].filter((key) => key.endsWith(`/${model.toLowerCase()}`));
    const similar = nearestNames(model, keys, MAX_NEAR_NAMES);
    return [...new Set([...elsewhere, ...similar])].slice(0, MAX_NEAR_NAMES);
  }
}

/** What `usage` costs, in whole picodollars. A rate per million tokens is a microdollar a token. */
function costOf(usage: Usage, rates: TokenRates): number {
  const read = usage.cacheReadTokens ?? 0;
  const written = usage.cacheWriteTokens ?? 0;
  const written1h = usage.cacheWrite1hTokens ?? 0;
  const writeRate = rates.cacheWrite ?? rates.input;
  const microUsd =
    (usage.inputTokens - read - written) * rates.input +
    read * (rates.cacheRead ?? rates.input) +
    (written - written1h) * writeRate +
    written1h * (rates.cacheWrite1h ?? writeRate) +
    usage.outputTokens * rates.output;
  return Math.round(microUsd * 1e6);
}

/** The rates for one call, or `undefined` if the model has no price in its service tier. */
function ratesFor(
  price: ModelPrice,
  inputTokens: number,
  { serviceTier = 'standard', at }: PriceOptions,
): TokenRates | undefined {
  const tariff = tariffAt(price, at);
  const isStandard = serviceTier === 'standard' || serviceTier === 'default';
  const rates: TierRates | undefined = isStandard ? tariff : tariff[serviceTier];
  return rates?.longContext?.findLast(({ aboveTokens }) => inputTokens > aboveTokens) ?? rates;
}

/** A period with its conditions in milliseconds: since 1970, and since midnight. */
interface Slot {
  readonly tariff: Tariff;
  readonly from: number;
  readonly until: number;
  readonly opens: number;
  readonly closes: number;
}

const DAY_MS = 86_400_000;

/** Parsing the dates takes many times as long as pricing a call. */
const parsed = /* @__PURE__ */ new WeakMap<readonly PricePeriod[], readonly Slot[]>();

/** The tariff that is in force at a time, which defaults to now. */
function tariffAt(price: ModelPrice, at: Date | undefined): Tariff {
  if (!price.periods) return price;
  const time = at?.getTime() ?? Date.now();
  const clock = time - Math.floor(time / DAY_MS) * DAY_MS;
  for (const { tariff, from, until, opens, closes } of slotsOf(price.periods)) {
    const isOpen =
      opens <= closes ? opens <= clock && clock < closes : opens <= clock || clock < closes;
    if (isOpen && from <= time && time < until) return tariff;
  }
  return price;
}

function slotsOf(periods: readonly PricePeriod[]): readonly Slot[] {
  const known = parsed.get(periods);
  if (known) return known;
  const slots = periods.map(toSlot);
  parsed.set(periods, slots);
  return slots;
}

function toSlot(period: PricePeriod): Slot {
  const clocks = period.hoursUtc?.split('-') ?? [];
  const [opens = 0, closes = DAY_MS] = clocks.map((clock) => Date.parse(`1970-01-01T${clock}Z`));
  return {
    tariff: period,
    from: period.from ? Date.parse(period.from) : Number.NEGATIVE_INFINITY,
    until: period.until ? Date.parse(period.until) : Number.POSITIVE_INFINITY,
    opens,
    closes,
  };
}
