import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { Budget, checkUsd } from '../budget/budget.js';
import type { ModelPrice, PriceOptions } from '../pricing/model-price.js';
import { ownPrice } from '../pricing/own-price.js';
import { type PriceFile, parsePriceFile } from '../pricing/price-file.js';
import { PriceIndex } from '../pricing/price-index.js';
import type { CostEvent } from './cost-event.js';

/** Options of `CostTracker`. */
export interface CostTrackerOptions {
  /** The most that this tracker and its children may spend. By default there is no limit. */
  readonly budgetUsd?: number | undefined;
  /** The share of `budgetUsd` at which `cost.warning` is sent. Defaults to 0.8. */
  readonly warnAt?: number | undefined;
  /** Further budgets that every call must fit, such as a tenant's or a day's. */
  readonly budgets?: readonly Budget[] | undefined;
  /** Overrules `PRICES` here only: prices keyed as for `registerPrice`, or a price file. */
  readonly prices?: Readonly<Record<string, ModelPrice | 'free'>> | PriceFile | undefined;
  /** Hears of each call, refusal and warning. If it throws, nothing changes. */
  readonly onEvent?: ((event: CostEvent) => unknown) | undefined;
}

/** Options of `CostTracker.record`. */
export interface RecordCostOptions extends PriceOptions {
  /** The row of `byLabel()` that the call is counted in. */
  readonly label?: string | undefined;
}

/** Options of `CostTracker.reserve`. */
export interface ReserveCostOptions extends RecordCostOptions {
  /** Stops the wait for a store. Nothing stays reserved. */
  readonly signal?: AbortSignal | undefined;
}

export function checkTrackerOptions(options: CostTrackerOptions): void {
  checkOptionNames('CostTracker', options, ['budgetUsd', 'warnAt', 'budgets', 'prices', 'onEvent']);
  const { budgets = [], onEvent } = options;
  if (!Array.isArray(budgets)) throw mustBe('budgets', 'an array of Budget objects', budgets);
  for (const budget of budgets) {
    if (!readProperty(budget, 'account'))
      throw mustBe('Each budget', 'made by new Budget()', budget);
  }
  checkFunction('onEvent', onEvent);
}

export function checkLabel(label: string | undefined): void {
  if (label !== undefined && typeof label !== 'string') throw mustBe('label', 'a string', label);
}

export function ownBudget({ budgetUsd, warnAt }: CostTrackerOptions): Budget | undefined {
  if (budgetUsd === undefined || budgetUsd === Number.POSITIVE_INFINITY) return undefined;
  checkUsd('budgetUsd', budgetUsd);
  return new Budget({ limitUsd: budgetUsd, warnAt });
}

export function ownTable(prices: NonNullable<CostTrackerOptions['prices']>): PriceIndex {
  if (!isRecord(prices)) throw mustBe('prices', 'an object of prices by model', prices);
  if (typeof prices.version === 'number') return new PriceIndex(parsePriceFile(prices).prices);
  const table = new PriceIndex();
  for (const [model, price] of Object.entries(prices)) {
    table.add(model, ownPrice(model, price, `prices[${JSON.stringify(model)}]`));
  }
  return table;
}
