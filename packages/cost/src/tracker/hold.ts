import type { Usage } from '@agentrig/providers';
import type { Settle } from '../budget/budget-stack.js';
import { toUsd } from '../budget/pico-usd.js';
import { reconcileUsage } from '../pricing/check-usage.js';
import { checkId, checkPriceOptions, type PriceOptions } from '../pricing/model-price.js';
import type { PriceBook } from '../pricing/price-book.js';
import { isMakersNameFor, vendorNamedBy } from '../pricing/spellings.js';
import { registerLine } from '../pricing/unknown-model-error.js';
import type { Ledger, Spending } from './ledger.js';

/** Money set aside for one call. End it with `settle` or `release`. */
export interface Hold {
  /** What was set aside. */
  readonly heldUsd: number;
  /**
   * Replaces the hold with what the call cost, and returns that in USD, or `undefined` if it has no
   * price. Without `usage`, as after an aborted stream, the whole hold counts as spent.
   * Only the first `settle` counts, and it does so even after a `release`.
   */
  settle(usage: Usage | undefined, options?: SettleOptions): number | undefined;
  /** What `settle` would count for this usage. It changes nothing. */
  quote(usage: Usage, options?: SettleOptions): number | undefined;
  /**
   * Gives the money back, for a call that was not billed. Does nothing once the hold has ended.
   * After a `settle` that threw, the call was billed, so the whole hold counts as spent.
   */
  release(): void;
}

/** What the reply revealed. Each defaults to what was given to `reserve`. */
export interface SettleOptions extends PriceOptions {
  /** The model that answered. If it has no price, the reserved model's is used and reported. */
  readonly model?: string | undefined;
  /** Marks the usage as your own estimate, in the `cost.recorded` event. Defaults to `false`. */
  readonly estimated?: boolean | undefined;
}

interface ReservedCall {
  readonly model: string;
  readonly label: string | undefined;
  readonly priceOptions: PriceOptions;
  /** `undefined` for a call without a price, which only a tracker without budgets lets through. */
  readonly picoUsd: bigint | undefined;
}

interface Reservation extends ReservedCall {
  readonly settle: Settle;
}

type State =
  /** `billed` is after a `settle` that threw: the call happened, and is not counted yet. */
  | { readonly status: 'open' | 'billed' | 'released' }
  | { readonly status: 'settled'; readonly costUsd: number | undefined };

export function openHold(reservation: Reservation, book: PriceBook, ledger: Ledger): Hold {
  let state: State = { status: 'open' };

  function settle(usage: Usage | undefined, options: SettleOptions = {}): number | undefined {
    if (state.status === 'settled') return state.costUsd;
    const isHeld = state.status !== 'released';
    if (isHeld) state = { status: 'billed' };
    const { unpriced, ...spending } = priceAnswer(reservation, book, usage ?? undefined, options);
    const costUsd = usdOf(spending);
    state = { status: 'settled', costUsd };
    ledger.enter(spending, isHeld ? reservation.settle : undefined);
    if (unpriced) {
      const { model } = spending;
      const fix = registerLine(model, unpriced);
      ledger.report({ type: 'cost.unpriced', model, vendor: unpriced.vendor, fix });
    }
    return costUsd;
  }

  function release(): void {
    if (state.status === 'billed') {
      settle(undefined);
    } else if (state.status === 'open') {
      state = { status: 'released' };
      reservation.settle(0n);
    }
  }

  return {
    heldUsd: toUsd(reservation.picoUsd ?? 0n),
    settle,
    quote: (usage, options = {}) => usdOf(priceAnswer(reservation, book, usage, options)),
    release,
  };
}

function usdOf({ picoUsd }: { readonly picoUsd: bigint | undefined }): number | undefined {
  return picoUsd === undefined ? undefined : toUsd(picoUsd);
}

interface PricedAnswer extends Spending {
  /** The options with which no price was found for the model. */
  readonly unpriced?: PriceOptions;
}

/** The best figure there is for a finished call. A missing price is noted, and never thrown. */
function priceAnswer(
  reserved: ReservedCall,
  book: PriceBook,
  usage: Usage | undefined,
  answered: SettleOptions,
): PricedAnswer {
  const { model, ...options } = whatAnswered(reserved, book, answered);
  const call = { model, label: reserved.label, usage };
  if (usage === undefined) {
    const { picoUsd } = reserved;
    const isPriced = picoUsd !== undefined;
    return { ...call, picoUsd, estimated: isPriced, unpriced: isPriced ? undefined : options };
  }
  const counts = reconcileUsage(usage);
  const exact = book.tryCost(model, counts, options);
  if (exact !== undefined) {
    const estimated = answered.estimated === true || counts !== usage;
    return { ...call, picoUsd: BigInt(exact), estimated };
  }
  const estimate = book.tryCost(reserved.model, counts, reserved.priceOptions);
  const picoUsd = estimate === undefined ? undefined : BigInt(estimate);
  return { ...call, picoUsd, estimated: estimate !== undefined, unpriced: options };
}

/** A reply gives the bare model, without the vendor's prefix or the region that the request had. */
function whatAnswered(
  reserved: ReservedCall,
  book: PriceBook,
  answered: SettleOptions,
): PriceOptions & { readonly model: string } {
  checkPriceOptions(answered);
  const {
    model = reserved.model,
    vendor = reserved.priceOptions.vendor,
    serviceTier = reserved.priceOptions.serviceTier,
    at = reserved.priceOptions.at,
  } = answered;
  checkId('model', model);
  if (model === reserved.model || isMakersNameFor(reserved.model, model)) {
    return { model: reserved.model, vendor, serviceTier, at };
  }
  const implied = vendor ?? vendorNamedBy(reserved.model);
  return { model, vendor: book.find(model, implied) ? implied : vendor, serviceTier, at };
}
