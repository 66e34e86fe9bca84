import type { Usage } from '@agentrig/providers';
import type { Settle } from '../budget/budget-stack.js';
import { toUsd } from '../budget/pico-usd.js';
import type { PriceBook } from '../pricing/price-book.js';
import { registerLine } from '../pricing/unknown-model-error.js';
import type { Ledger } from './ledger.js';
import { priceAnswer, type ReservedCall, type SettleOptions } from './price-answer.js';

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
