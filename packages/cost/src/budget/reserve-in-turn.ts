// Waiting for room that only other calls' holds take up.
//
// A call asks its budgets only when no earlier call waits for any of them, and it holds nothing in
// one budget while it waits for another. So the earliest call can always go on, and none deadlock.
// Between processes, the store keeps a place for the earliest of those that are first in their line.

import { untilAborted } from '@agentrig/internal/signals';
import { startTimer, type Timer } from '@agentrig/internal/timers';
import type { Budget } from './budget.js';
import type { BudgetStack, Settle, Shortfall } from './budget-stack.js';
import type { BudgetTurn } from './budget-store.js';
import { findLine, openLine, type Waiter, type WaitingLine } from './waiting-line.js';

export interface TurnOptions {
  readonly signal: AbortSignal | undefined;
  /** The call is made inside another, so it goes ahead of those that hold nothing yet. */
  readonly isNested: boolean;
  /** How much of what is held in a budget is not worth waiting for. */
  abandonedIn(budget: Budget): bigint;
  /** Called once, if the call has to wait. */
  onWait(shortfall: Shortfall): void;
  /** Called at each poll of a stored budget whose holds seem to have been left by a dead process. */
  onStandstill(budget: Budget): void;
}

/** Other processes and the start of a period give no notice, so the first in line also polls. */
const FIRST_POLL_MS = 25;
const LONGEST_POLL_MS = 400;
/** Each poll renews a place. This is how long that of a dead process keeps others waiting. */
const KEEP_PLACE_MS = 2_000;
/** Longer than any call: holds that stand still for this long were never ended by their owners. */
const LONGEST_STANDSTILL_MS = 900_000;
/** A nested call gives up sooner, since the holds in its way may be waiting for it or its like. */
const NESTED_STANDSTILL_MS = 10_000;
/** Longer than most calls, and well short of a client's own timeout, which would hide the cause. */
const SUSPECT_STANDSTILL_MS = 30_000;

let nextTicket = 0;
let nextNestedTicket = Number.MIN_SAFE_INTEGER;

/** Holds the amount in every budget, or gives the budget for which waiting would not help. */
export function reserveInTurn(
  stack: BudgetStack,
  picoUsd: bigint,
  options: TurnOptions,
): Promise<Settle | Shortfall> {
  if (picoUsd === 0n) return stack.reserve(picoUsd, options.signal);
  return new WaitingCall(stack, picoUsd, options).reserve();
}

class WaitingCall implements Waiter {
  readonly ticket: number;
  readonly #stack: BudgetStack;
  readonly #picoUsd: bigint;
  readonly #options: TurnOptions;
  readonly #lines = new Map<Budget, WaitingLine>();
  /** How often it has joined each budget's line. */
  readonly #joins = new Map<Budget, number>();
  readonly #arrivedAt = Date.now();
  /** It asks a store for a place only once it is known that waiting can help. */
  #wantsPlace = false;
  #pollMs = FIRST_POLL_MS;
  #isWoken = false;
  #resume: (() => void) | undefined;

  constructor(stack: BudgetStack, picoUsd: bigint, options: TurnOptions) {
    this.ticket = options.isNested ? nextNestedTicket++ : nextTicket++;
    this.#stack = stack;
    this.#picoUsd = picoUsd;
    this.#options = options;
  }

  wake(): void {
    this.#isWoken = true;
    this.#resume?.();
  }

  async reserve(): Promise<Settle | Shortfall> {
    const { signal } = this.#options;
    try {
      for (;;) {
        this.#isWoken = false;
        const answer =
          this.#lineAhead() ?? (await this.#stack.reserve(this.#picoUsd, signal, this.#turn));
        const shortfall = typeof answer === 'function' ? this.#lineAhead() : answer;
        if (!shortfall) {
          for (const line of this.#lines.values()) line.noteMovement();
          return answer;
        }
        // An earlier call was turned away while the store was asked for this one.
        if (typeof answer === 'function') answer(0n);
        findLine(shortfall.budget)?.noteBalance(shortfall.balance);
        if (this.#isHopeless(shortfall)) {
          // Its outer call now fails, which may be all the room that the next one needs.
          if (this.#options.isNested) findLine(shortfall.budget)?.noteMovement();
          this.#givePlaceUp();
          return shortfall;
        }
        await this.#waitAt(shortfall);
      }
    } catch (error) {
      this.#givePlaceUp();
      throw error;
    } finally {
      for (const line of this.#lines.values()) line.remove(this);
    }
  }

  /** A nested call has none, since the call that has the place may be waiting for its outer call. */
  get #turn(): BudgetTurn | undefined {
    if (this.#options.isNested) return undefined;
    return { arrivedAt: this.#arrivedAt, keepMs: this.#wantsPlace ? KEEP_PLACE_MS : 0 };
  }

  #lineAhead(): Shortfall | undefined {
    for (const budget of this.#stack.budgets) {
      const line = findLine(budget);
      if (line?.hasOneAheadOf(this)) return { budget, balance: line.balance };
    }
    return undefined;
  }

  #isHopeless({ budget, balance }: Shortfall): boolean {
    if (this.#hasStoodStill(findLine(budget))) return true;
    const taken = balance.spentPicoUsd + this.#options.abandonedIn(budget);
    return taken + this.#picoUsd > budget.account.terms.limitPicoUsd;
  }

  #hasStoodStill(line: WaitingLine | undefined): boolean {
    if (!line) return false;
    if (!this.#options.isNested) return line.stillMs > LONGEST_STANDSTILL_MS;
    return Math.min(line.stillMs, Date.now() - this.#arrivedAt) > NESTED_STANDSTILL_MS;
  }

  async #waitAt(shortfall: Shortfall): Promise<void> {
    const isFirstWait = this.#joins.size === 0;
    const line = this.#join(shortfall);
    if (isFirstWait) this.#options.onWait(shortfall);
    if (line.hasOneAheadOf(this)) return this.#sleep(undefined);
    const { isShared } = shortfall.budget.account;
    this.#wantsPlace ||= isShared;
    if (isShared && line.stillMs > SUSPECT_STANDSTILL_MS)
      this.#options.onStandstill(shortfall.budget);
    // The jitter keeps the polls of several processes apart.
    await this.#sleep(this.#pollMs * (0.5 + Math.random() / 2));
    this.#pollMs = Math.min(2 * this.#pollMs, LONGEST_POLL_MS);
  }

  /**
   * It leaves its other lines, so that a call which waits for its own run holds up no other run. But
   * it stays in a line that it has come back to, or two busy budgets could pass it to and fro for ever.
   */
  #join({ budget, balance }: Shortfall): WaitingLine {
    const line = openLine(budget, balance);
    if (!this.#lines.has(budget)) {
      line.add(this);
      this.#lines.set(budget, line);
      this.#joins.set(budget, (this.#joins.get(budget) ?? 0) + 1);
    }
    for (const [other, itsLine] of this.#lines) {
      if (other === budget || this.#joins.get(other) !== 1) continue;
      this.#lines.delete(other);
      itsLine.remove(this);
    }
    return line;
  }

  #givePlaceUp(): void {
    const turn = this.#turn;
    if (turn?.keepMs) this.#stack.leave(turn);
  }

  async #sleep(limitMs: number | undefined): Promise<void> {
    let timer: Timer | undefined;
    const woken = new Promise<void>((resolve) => {
      this.#resume = resolve;
      if (this.#isWoken) resolve();
      else if (limitMs !== undefined) timer = startTimer(resolve, limitMs);
    });
    await untilAborted(woken, this.#options.signal).finally(() => clearTimeout(timer));
  }
}
