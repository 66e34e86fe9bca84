import type { Usage } from '@agentrig/providers';
import type { Settle } from '../budget/budget-stack.js';
import { toUsd } from '../budget/pico-usd.js';
import type { PriceBook } from '../pricing/price-book.js';
import { costOf, type Ledger, type Spending } from './ledger.js';
import { METERED_REPLY } from './metered-calls.js';
import { priceShare, type SettleOptions, type Share, whatAnswered } from './price-answer.js';

/** Money set aside for one call. End it with `settle` or `release`. */
export interface Hold {
  /** What was set aside. */
  readonly heldUsd: number;
  /**
   * Replaces the hold with the call's real cost, and returns that in USD, or `undefined` if it has
   * no price. Without `usage`, as after an aborted stream, the whole hold counts as spent.
   *
   * Only the first `settle` counts, and it counts even after a `release`. Inconsistent usage, such
   * as more reasoning than output, is read in the more expensive way and marked as estimated.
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

interface Reservation {
  /** The worst case. Only a tracker without budgets lets it through without a price. */
  readonly reserved: Share;
  readonly label: string | undefined;
  readonly settle: Settle;
}

type State =
  /** `billed` is after a `settle` that threw: the call happened, and is not counted yet. */
  | { readonly status: 'open' | 'billed' | 'released' }
  | { readonly status: 'settled'; readonly costUsd: number | undefined };

export function openHold(reservation: Reservation, book: PriceBook, ledger: Ledger): Hold {
  let state: State = { status: 'open' };
  const heldPicoUsd = reservation.reserved.picoUsd ?? 0n;
  ledger.hold(heldPicoUsd);

  function endHold(picoUsd: bigint): void {
    ledger.hold(-heldPicoUsd);
    reservation.settle(picoUsd);
  }

  function settle(usage: Usage | undefined, options: SettleOptions = {}): number | undefined {
    if (state.status === 'settled') return state.costUsd;
    const isHeld = state.status !== 'released';
    if (isHeld) state = { status: 'billed' };
    const spending = priceAnswer(reservation, book, usage ?? undefined, options);
    const costUsd = usdOf(spending);
    state = { status: 'settled', costUsd };
    ledger.enter(spending, isHeld ? endHold : undefined);
    return costUsd;
  }

  function release(): void {
    if (state.status === 'billed') {
      settle(undefined);
    } else if (state.status === 'open') {
      state = { status: 'released' };
      endHold(0n);
    }
  }

  return {
    heldUsd: toUsd(heldPicoUsd),
    settle,
    quote: (usage, options = {}) => usdOf(priceAnswer(reservation, book, usage, options)),
    release,
  };
}

function usdOf(spending: Spending): number | undefined {
  const picoUsd = costOf(spending);
  return picoUsd === undefined ? undefined : toUsd(picoUsd);
}

function priceAnswer(
  { reserved, label }: Reservation,
  book: PriceBook,
  usage: Usage | undefined,
  options: SettleOptions,
): Spending {
  const { modifiers, usageByModel, worstCase } = METERED_REPLY.readFrom(options) ?? {};
  const answered = whatAnswered(book, reserved, options, modifiers);
  const { model } = answered;
  if (usage === undefined) {
    const whole = worstCase ? priceShare(book, reserved, worstCase) : reserved;
    const estimated = whole.picoUsd !== undefined;
    return { model, label, usage, estimated, shares: [{ ...whole, model, usage }] };
  }
  const shares = usageByModel?.map((share) => {
    const worker = whatAnswered(book, answered, { model: share.model });
    return priceShare(book, worker, share.usage, reserved);
  }) ?? [priceShare(book, answered, usage, reserved)];
  const isGuess = options.estimated === true;
  const estimated = shares.some(
    (share) => share.estimated || (isGuess && share.picoUsd !== undefined),
  );
  return { model, label, usage, estimated, shares };
}
