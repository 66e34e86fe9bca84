// How a tracker lets a call in.

import { pauseClock, type Resume } from '@agentrig/internal/attempt-clock';
import type { Usage } from '@agentrig/providers';
import type { Settle, Shortfall } from '../budget/budget-stack.js';
import { toUsd } from '../budget/pico-usd.js';
import { reserveInTurn } from '../budget/reserve-in-turn.js';
import { checkUsage } from '../pricing/check-usage.js';
import type { BillingTerms, PriceOptions } from '../pricing/model-price.js';
import type { PriceBook } from '../pricing/price-book.js';
import { UnknownModelError } from '../pricing/unknown-model-error.js';
import { type Hold, openHold } from './hold.js';
import type { Demand, Ledger } from './ledger.js';
import { METERED_CALL } from './metered-calls.js';
import { priceShare, type Share } from './price-answer.js';

export interface ReserveOptions extends PriceOptions {
  /** The row of `byLabel()` that the call is counted in. */
  readonly label?: string | undefined;
  /** Stops the wait for a store or for room. */
  readonly signal?: AbortSignal | undefined;
}

/** An amount is negligible if every budget has room for this many times as much. */
const NEGLIGIBLE_TIMES = 1000n;

/** Holds the price of `worstCase` in every budget. A metered call waits for the room. */
export async function reserve(
  book: PriceBook,
  ledger: Ledger,
  model: string,
  worstCase: Usage,
  options: ReserveOptions,
): Promise<Hold> {
  const { label, signal } = options;
  const metered = METERED_CALL.readFrom(options);
  // Pricing would correct parts that do not add up, but a worst case with those is a mistake.
  if (!metered) checkUsage(worstCase);
  const terms = termsOf(options);

  function price(name: string, usage: Usage): Share {
    const share = priceShare(book, { model: name, terms }, usage);
    if (ledger.stack.budgets.length === 0) return share;
    const { missing } = share;
    if (!metered || missing === 'model') book.quoteOrThrow(name, usage, options);
    else if (metered.strict && missing.length > 0) {
      throw new UnknownModelError(name, { ...terms, missing });
    }
    return share;
  }

  const own = price(model, worstCase);
  const picoUsd = (metered?.passes ?? []).reduce(
    (sum, pass) => sum + (price(pass.model, pass.usage).picoUsd ?? 0n) * BigInt(pass.times),
    own.picoUsd ?? 0n,
  );
  const reserved = own.picoUsd === undefined ? own : { ...own, picoUsd };
  signal?.throwIfAborted();
  const demand = { model, label, picoUsd };
  const answer = await (metered
    ? waitForRoom(ledger, demand, metered.isNested, signal)
    : ledger.stack.reserve(picoUsd, signal));
  if (typeof answer !== 'function') throw ledger.refuse(demand, answer);
  return openHold({ reserved, label, settle: answer }, book, ledger);
}

/** For a call without a price. Its hold is empty, and counts what the reply may show after all. */
export async function admit(
  book: PriceBook,
  ledger: Ledger,
  model: string,
  options: ReserveOptions,
): Promise<Hold> {
  const { label, signal } = options;
  const spent = await ledger.stack.findSpent(signal);
  if (spent) throw ledger.refuse({ model, label, picoUsd: 0n }, spent);
  const nothing = { inputTokens: 0, outputTokens: 0 };
  const reserved = priceShare(book, { model, terms: termsOf(options) }, nothing);
  return openHold({ reserved, label, settle: (cost) => ledger.stack.spend(cost) }, book, ledger);
}

export function isNegligible(
  book: PriceBook,
  ledger: Ledger,
  model: string,
  usage: Usage,
  options: ReserveOptions,
): boolean {
  const quote = book.quote(model, usage, termsOf(options));
  return quote !== undefined && ledger.stack.hasFree(BigInt(quote.picoUsd) * NEGLIGIBLE_TIMES);
}

function termsOf(options: ReserveOptions): BillingTerms {
  const { vendor, at = new Date() } = options;
  const { serviceTier, speed, region } = METERED_CALL.readFrom(options)?.modifiers ?? options;
  return { vendor, serviceTier, speed, region, at };
}

async function waitForRoom(
  ledger: Ledger,
  { model, label, picoUsd }: Demand,
  isNested: boolean,
  signal: AbortSignal | undefined,
): Promise<Settle | Shortfall> {
  let resume: Resume | undefined;
  const asking = reserveInTurn(ledger.stack, picoUsd, {
    signal,
    isNested,
    abandonedIn: (budget) => ledger.responses.abandonedIn(budget),
    onWait({ budget }) {
      resume = pauseClock(signal);
      const neededUsd = toUsd(picoUsd);
      ledger.report({ type: 'cost.waiting', model, label, budgetKey: budget.key, neededUsd });
    },
    onStandstill({ key }) {
      ledger.warnOnce(
        `A call is still waiting for money that other calls hold in the budget ${JSON.stringify(key)}. If their process was killed, the holds count as spent after the store's holdTtlMs, 15 minutes by default. Raise the budget to continue sooner.`,
      );
    },
  });
  try {
    // Also after a refusal, since the attempt that was paused may be that of a call around this one.
    return await asking.finally(() => resume?.());
  } catch (error) {
    const answer = await asking;
    if (typeof answer === 'function') answer(0n);
    throw error;
  }
}
