// What reserves and settles do to the stored rows, for both databases and without touching either.
//
// A budget stores only `used`, which is spent plus held. What is held is the sum of the holds whose
// deadline has not passed, and the rest is spent. So a hold expires without a write, and no crash or
// sweep can free one.
//
// A waiting call's place is stored like a hold, with the call's arrival for an epoch. No totals have
// that epoch, so it is neither held nor spent.

import { rowKey } from '@agentrig/internal/sql/statement';
import type {
  BudgetCharge,
  BudgetPeriod,
  BudgetReading,
  BudgetTerms,
  BudgetTurn,
} from '../budget-store.js';

/** A reserve or a settle, with the ids of the rows that it concerns. */
export interface Request {
  readonly kind: 'reserve' | 'settle';
  readonly id: string;
  readonly picoUsd: bigint;
  readonly budgets: readonly RequestedBudget[];
  readonly turn: BudgetTurn | undefined;
}

interface RequestedBudget extends BudgetTerms {
  readonly totalsId: string;
  /** A charge has a row for each of its budgets, so that the budget's lock covers that row too. */
  readonly chargeId: string;
  readonly placeId: string;
}

/** One budget in one period. */
export interface Totals {
  /** Unique to these totals. It tells a hold whether they are still the ones it was added to. */
  readonly epoch: string;
  readonly used: bigint;
  /** For each warning threshold that was reached, the charge that reached it. */
  readonly warned: Readonly<Record<string, string>>;
  /** The limit as of the latest change. It decides nothing, and is kept to be shown. */
  readonly limit?: bigint | undefined;
  /** When the period ends, or `null` without one. */
  readonly resets: number | null;
  readonly expires: number | null;
}

interface Hold {
  readonly epoch: string;
  readonly picoUsd: bigint;
  readonly deadline: number;
}

/** One call against one budget. It is what makes a request safe to arrive late or twice. */
export interface Charge {
  /** `undefined` once it is settled. */
  readonly hold: Hold | undefined;
  readonly expires: number;
}

/** Rows by their ids. */
export interface Rows {
  readonly totals: ReadonlyMap<string, Totals>;
  readonly charges: ReadonlyMap<string, Charge>;
}

/** The stored rows of some requests, at the database's time `now`. */
export interface Snapshot extends Rows {
  readonly now: number;
}

export interface Decision {
  /** For each request, the budget that refused it or the budgets that it warns of. */
  readonly answers: readonly (readonly BudgetReading[])[];
  readonly changes: Rows;
}

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const TOTALS_KEPT_MS = { day: 2 * DAY_MS, month: 62 * DAY_MS };
const EXPIRED_HOLD_KEPT_MS = 7 * DAY_MS;
const SETTLED_KEPT_MS = HOUR_MS;

export function totalsIdOf({ period, key }: BudgetTerms): string {
  return rowKey(period ?? 'ever', key);
}

export function toRequest(kind: Request['kind'], charge: BudgetCharge): Request {
  const { id, picoUsd, budgets, turn } = charge;
  return {
    kind,
    id,
    turn,
    // An amount that cannot be added must fail here, and not in a transaction shared with others.
    picoUsd: BigInt(picoUsd),
    budgets: budgets.map((budget) => ({
      ...budget,
      totalsId: totalsIdOf(budget),
      chargeId: rowKey(id, budget.period ?? 'ever', budget.key),
      placeId: rowKey('(place)', budget.period ?? 'ever', budget.key),
    })),
  };
}

/** The rows of the charges table that a request reads and may write. */
export function chargeIdsOf({ budgets, turn }: Request): string[] {
  return budgets.flatMap(({ chargeId, placeId }) => (turn ? [chargeId, placeId] : chargeId));
}

/**
 * Carries out the requests in order. A hold that the snapshot lacks is taken for spent. That changes
 * no refusal and misses no warning, so other calls' holds matter only to budgets that an answer names.
 */
export function decide(
  snapshot: Snapshot,
  requests: readonly Request[],
  holdTtlMs: number,
): Decision {
  const draft = new Draft(snapshot);
  const answers = requests.map((request) =>
    request.kind === 'reserve' ? reserve(draft, request, holdTtlMs) : settle(draft, request),
  );
  return { answers, changes: draft.changes };
}

function reserve(draft: Draft, request: Request, holdTtlMs: number): BudgetReading[] {
  const { picoUsd, budgets, turn } = request;
  if (budgets.some((budget) => draft.chargeOf(budget))) return [];
  for (const [index, budget] of budgets.entries()) {
    const ahead = turn && draft.amountAhead(budget, turn);
    const taken = draft.totalsOf(budget).used + (ahead ?? 0n);
    if (picoUsd === 0n || taken + picoUsd <= budget.limitPicoUsd) continue;
    if (turn?.keepMs && ahead === undefined) draft.takePlace(budget, turn, picoUsd);
    draft.noteRefusal(budget);
    return [draft.readingOf(budget, index)];
  }
  const deadline = draft.now + holdTtlMs;
  for (const budget of budgets) {
    if (turn) draft.leavePlace(budget, turn);
    const { epoch, used } = draft.totalsOf(budget);
    draft.updateTotals(budget, { used: used + picoUsd });
    draft.setCharge(budget, {
      hold: { epoch, picoUsd, deadline },
      expires: deadline + EXPIRED_HOLD_KEPT_MS,
    });
  }
  return [];
}

function settle(draft: Draft, { picoUsd, budgets, turn }: Request): BudgetReading[] {
  return budgets.flatMap((budget, index) => {
    if (turn) draft.leavePlace(budget, turn);
    const earlier = draft.chargeOf(budget);
    const { epoch, used, warned } = draft.totalsOf(budget);
    const threshold = `${budget.warnAtPicoUsd}`;
    draft.setCharge(budget, { hold: undefined, expires: draft.now + SETTLED_KEPT_MS });

    // Only the first settle counts, and a call belongs to the period that let it through.
    if (earlier && earlier.hold?.epoch !== epoch) {
      // The answer to the first one may have been lost, so its warning is given again.
      return warned[threshold] === budget.chargeId ? draft.readingOf(budget, index) : [];
    }
    const added = picoUsd - (earlier?.hold?.picoUsd ?? 0n);
    if (added !== 0n) draft.updateTotals(budget, { used: used + added });

    const reading = draft.readingOf(budget, index);
    if (picoUsd === 0n || warned[threshold] || reading.spentPicoUsd < budget.warnAtPicoUsd)
      return [];
    draft.updateTotals(budget, { warned: { ...warned, [threshold]: budget.chargeId } });
    return reading;
  });
}

/** A snapshot with the changes made so far. */
class Draft {
  readonly now: number;
  readonly changes = { totals: new Map<string, Totals>(), charges: new Map<string, Charge>() };
  readonly #totals: Map<string, Totals>;
  readonly #storedCharges: Rows['charges'];
  readonly #heldByEpoch = new Map<string, bigint>();

  constructor({ now, totals, charges }: Snapshot) {
    this.now = now;
    this.#totals = new Map(totals);
    this.#storedCharges = charges;
    for (const { hold } of charges.values()) this.#countHold(hold, 1n);
  }

  /** Periods only move forwards: a clock that is set back must not hand one out twice. */
  totalsOf({ totalsId, period }: RequestedBudget): Totals {
    const known = this.#totals.get(totalsId);
    if (known && (known.resets === null || this.now < known.resets)) return known;
    const fresh = newTotals(period, this.now);
    this.#totals.set(totalsId, fresh);
    return fresh;
  }

  updateTotals(budget: RequestedBudget, update: Partial<Totals>): void {
    const before = this.totalsOf(budget);
    const expires = before.resets === null ? null : before.expires;
    const totals = { ...before, expires, ...update, limit: budget.limitPicoUsd };
    this.#totals.set(budget.totalsId, totals);
    this.changes.totals.set(budget.totalsId, totals);
  }

  /** Keeps the limit that refused a call, to be shown. Totals that hold nothing else still expire. */
  noteRefusal(budget: RequestedBudget): void {
    const { limit, expires } = this.totalsOf(budget);
    if (limit === budget.limitPicoUsd) return;
    const isUnused = limit === undefined;
    this.updateTotals(budget, {
      expires: expires ?? (isUnused ? this.now + TOTALS_KEPT_MS.day : null),
    });
  }

  chargeOf({ chargeId }: RequestedBudget): Charge | undefined {
    return this.#row(chargeId);
  }

  setCharge(budget: RequestedBudget, charge: Charge): void {
    this.#countHold(this.chargeOf(budget)?.hold, -1n);
    this.#countHold(charge.hold, 1n);
    this.changes.charges.set(budget.chargeId, charge);
  }

  /** What an earlier call that has the budget's place waits for. */
  amountAhead({ placeId }: RequestedBudget, { arrivedAt }: BudgetTurn): bigint | undefined {
    const place = this.#row(placeId)?.hold;
    const isAhead = place && place.deadline > this.now && Number(place.epoch) < arrivedAt;
    return isAhead ? place.picoUsd : undefined;
  }

  takePlace({ placeId }: RequestedBudget, turn: BudgetTurn, picoUsd: bigint): void {
    const deadline = this.now + turn.keepMs;
    const hold = { epoch: `${turn.arrivedAt}`, picoUsd, deadline };
    this.changes.charges.set(placeId, { hold, expires: deadline });
  }

  leavePlace({ placeId }: RequestedBudget, { arrivedAt }: BudgetTurn): void {
    if (this.#row(placeId)?.hold?.epoch !== `${arrivedAt}`) return;
    this.changes.charges.set(placeId, { hold: undefined, expires: this.now });
  }

  readingOf(budget: RequestedBudget, index: number): BudgetReading {
    const { epoch, used } = this.totalsOf(budget);
    const heldPicoUsd = this.#heldByEpoch.get(epoch) ?? 0n;
    return { index, spentPicoUsd: used - heldPicoUsd, heldPicoUsd };
  }

  #row(id: string): Charge | undefined {
    return this.changes.charges.get(id) ?? this.#storedCharges.get(id);
  }

  #countHold(hold: Hold | undefined, sign: 1n | -1n): void {
    if (!hold || hold.deadline <= this.now) return;
    const held = this.#heldByEpoch.get(hold.epoch) ?? 0n;
    this.#heldByEpoch.set(hold.epoch, held + sign * hold.picoUsd);
  }
}

function newTotals(period: BudgetPeriod | undefined, now: number): Totals {
  const empty = { epoch: crypto.randomUUID(), used: 0n, warned: {} };
  if (period === undefined) return { ...empty, resets: null, expires: null };
  const today = new Date(now);
  const [year, month, day] = [today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate()];
  const resets = period === 'day' ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1);
  return { ...empty, resets, expires: resets + TOTALS_KEPT_MS[period] };
}
