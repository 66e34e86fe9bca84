import type { Usage } from '@agentrig/providers';
import type { Settle } from '../budget/budget-stack.js';
import { toUsd } from '../budget/pico-usd.js';
import { isMakersNameFor } from '../pricing/bedrock-ids.js';
import { checkId } from '../pricing/check-price-options.js';
import type { PriceOptions } from '../pricing/model-price.js';
import type { PriceBook } from '../pricing/price-book.js';
import { registerLine } from '../pricing/unknown-model-error.js';
import type { Ledger, Spending } from './ledger.js';

/** What the reply revealed. Each defaults to what was given to `reserve`. */
export interface SettleOptions extends PriceOptions {
  /** The model that answered. If it has no price, the reserved model's is used and reported. */
  readonly model?: string;
}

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
  /** Gives the money back, for a call that was not billed. Does nothing once the hold has ended. */
  release(): void;
}

export interface Reservation {
  readonly model: string;
  readonly label: string | undefined;
  readonly priceOptions: PriceOptions;
  /** `undefined` for a call without a price, which only a tracker without budgets lets through. */
  readonly picoUsd: bigint | undefined;
  readonly settle: Settle;
}

type State =
  | { readonly status: 'open' | 'released' }
  | { readonly status: 'settled'; readonly costUsd: number | undefined };

export function openHold(reservation: Reservation, book: PriceBook, ledger: Ledger): Hold {
  let state: State = { status: 'open' };
  return {
    heldUsd: toUsd(reservation.picoUsd ?? 0n),
    settle(usage, options = {}) {
      if (state.status === 'settled') return state.costUsd;
      const { unpriced, ...spending } = priceCall(reservation, book, usage ?? undefined, options);
      const settle = state.status === 'open' ? reservation.settle : undefined;
      const costUsd = spending.picoUsd === undefined ? undefined : toUsd(spending.picoUsd);
      state = { status: 'settled', costUsd };
      ledger.enter(spending, settle);
      if (unpriced) {
        const { model } = spending;
        const fix = registerLine(model, unpriced);
        ledger.report({ type: 'cost.unpriced', model, vendor: unpriced.vendor, fix });
      }
      return costUsd;
    },
    release() {
      if (state.status !== 'open') return;
      state = { status: 'released' };
      reservation.settle(0n);
    },
  };
}

function priceCall(
  reserved: Reservation,
  book: PriceBook,
  usage: Usage | undefined,
  answered: SettleOptions,
): Spending & { readonly unpriced?: PriceOptions } {
  const {
    model: named = reserved.model,
    vendor = reserved.priceOptions.vendor,
    serviceTier = reserved.priceOptions.serviceTier,
    at = reserved.priceOptions.at,
  } = answered;
  checkId('model', named);
  // The maker's name lacks the region that sets Bedrock's price.
  const model = isMakersNameFor(reserved.model, named) ? reserved.model : named;
  const options = { vendor, serviceTier, at };
  const call = { model, label: reserved.label, usage };
  if (usage === undefined) {
    const unpriced = reserved.picoUsd === undefined ? options : undefined;
    return { ...call, picoUsd: reserved.picoUsd, estimated: true, unpriced };
  }
  const exact = book.tryCost(model, usage, options);
  if (exact !== undefined) return { ...call, picoUsd: BigInt(exact), estimated: false };
  const estimate = book.tryCost(reserved.model, usage, reserved.priceOptions);
  const picoUsd = estimate === undefined ? undefined : BigInt(estimate);
  return { ...call, picoUsd, estimated: estimate !== undefined, unpriced: options };
}
