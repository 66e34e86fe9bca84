import { scopedId, type TraceRecord } from '../format.js';

/** The attributes that add up, in the order of `Amounts`. */
const MEASURES = ['input_tokens', 'output_tokens', 'cost_usd'];
const COST_EVENT = 'cost.recorded';
/** How many calls may lie between a span and the cost event that reports the same call. */
const TWIN_WINDOW = 2000;
/** Records that come after their parent's end leave a sum that nothing collects. */
const MAX_OPEN_SUMS = 50_000;
const ROUNDING = 1e-9;

type Amounts = readonly number[];

export interface Charge {
  readonly model: string | undefined;
  readonly label: string | undefined;
  /** Input tokens, output tokens and dollars. */
  readonly amounts: Amounts;
  /** A `remainder` is what a span states beyond the calls inside it. */
  readonly kind: 'priced' | 'unpriced' | 'remainder';
  /** What reported it. Of twins, the event. */
  readonly record: TraceRecord;
  /** Of twins, the span. */
  readonly span?: TraceRecord;
}

/**
 * Counts each token and dollar once. A span's figures include those of the records inside it, and
 * a span and a cost event with the same figures are twins: two reports of one call.
 */
export class UsageLedger {
  readonly #inside = new Map<string, Amounts>();
  readonly #awaitingTwin = new Map<string, Charge[]>();
  #awaiting = 0;

  constructor(readonly onCharge: (charge: Charge) => void) {}

  /** A span must come after what it contains. */
  add(record: TraceRecord): void {
    const inside = this.#takeInside(record);
    const own = chargeOf(record);
    const total = own ? plus(this.#settle(record, own, inside), inside) : inside;
    if (!total || record.parent_id === undefined) return;
    const parent = scopedId(record, record.parent_id);
    const sum = plus(total, this.#inside.get(parent));
    this.#inside.delete(parent);
    this.#inside.set(parent, sum);
    if (this.#inside.size <= MAX_OPEN_SUMS) return;
    for (const key of [...this.#inside.keys()].slice(0, MAX_OPEN_SUMS / 2))
      this.#inside.delete(key);
  }

  /** Gives up waiting for twins, oldest first, until only `keep` charges wait. */
  flush(keep = 0): void {
    for (const [key, charges] of this.#awaitingTwin) {
      for (const charge of charges.splice(0, this.#awaiting - keep)) {
        this.#awaiting--;
        this.onCharge(charge);
      }
      if (charges.length > 0) return;
      this.#awaitingTwin.delete(key);
    }
  }

  #takeInside(record: TraceRecord): Amounts | undefined {
    if (record.type !== 'span') return undefined;
    const key = scopedId(record, record.span_id);
    const inside = this.#inside.get(key);
    this.#inside.delete(key);
    return inside;
  }

  /** Returns the part of `own` that nothing has counted yet. */
  #settle(record: TraceRecord, own: Charge, inside: Amounts | undefined): Amounts {
    const isSpan = record.type === 'span';
    const [, outputTokens] = own.amounts;
    const twinKey = (ofSpan: boolean): string => scopedId(record, `${ofSpan} ${outputTokens}`);
    const mayHaveTwin = isSpan || record.name === COST_EVENT;
    const twin = mayHaveTwin ? takeTwin(own, this.#awaitingTwin.get(twinKey(!isSpan))) : undefined;
    const added = own.amounts.map((amount, index) => {
      const beyond = amount - Math.max(inside?.[index] ?? 0, twin?.amounts[index] ?? 0);
      // A span's sum of its calls' costs differs from ours by rounding.
      return beyond > amount * ROUNDING ? beyond : 0;
    });

    if (twin) {
      this.#awaiting--;
      const [span, event] = isSpan ? [own, twin] : [twin, own];
      this.onCharge({
        model: event.model ?? span.model,
        label: span.label ?? event.label,
        amounts: plus(added, twin.amounts),
        kind: own.kind === 'priced' ? own.kind : twin.kind,
        record: event.record,
        span: span.record,
      });
    } else if (inside) {
      if (added.some(Boolean)) this.onCharge({ ...own, amounts: added, kind: 'remainder' });
    } else if (mayHaveTwin) this.#await(twinKey(isSpan), own);
    else this.onCharge(own);
    return added;
  }

  #await(key: string, charge: Charge): void {
    const charges = this.#awaitingTwin.get(key) ?? [];
    charges.push(charge);
    this.#awaitingTwin.set(key, charges);
    if (++this.#awaiting > 2 * TWIN_WINDOW || this.#awaitingTwin.size > 4 * TWIN_WINDOW) {
      this.flush(Math.min(this.#awaiting, TWIN_WINDOW));
    }
  }
}

/**
 * Picks from charges that have the same output tokens. The cost decides first, since parallel calls
 * may have equal counts, and a tracker corrects an input count that left out the cache.
 */
function takeTwin(own: Charge, waiting: Charge[] = []): Charge | undefined {
  let index = waiting.findIndex((other) => hasSameCost(own, other));
  if (index < 0) index = waiting.findIndex((other) => hasSameUsage(own, other));
  return index < 0 ? undefined : waiting.splice(index, 1)[0];
}

function hasSameCost(a: Charge, b: Charge): boolean {
  const [usd = 0, otherUsd = 0] = [a.amounts[2], b.amounts[2]];
  return Math.abs(usd - otherUsd) < usd * ROUNDING;
}

/** For reports that do not agree on a cost, as when only one of them has any. */
function hasSameUsage(a: Charge, b: Charge): boolean {
  const [inputTokens, outputTokens, usd] = a.amounts;
  const [otherInputTokens, , otherUsd] = b.amounts;
  if (inputTokens !== otherInputTokens) return false;
  // An image and a charge of the application's own have no tokens, and are not one call for that.
  if (!inputTokens && !outputTokens) return usd === otherUsd;
  return !usd || !otherUsd || !a.model || !b.model || a.model === b.model;
}

function chargeOf(record: TraceRecord): Charge | undefined {
  // The other cost events speak of money that was reserved or refused, and a run's repeat its total.
  const isNotSpending = record.type === 'event' && /^(?:cost\.|run\.finished$)/.test(record.name);
  if (isNotSpending && record.name !== COST_EVENT) return undefined;
  const isCall = record.name === COST_EVENT || MEASURES.some((key) => isAmount(record[key]));
  if (!isCall) return undefined;
  const { model, label } = record;
  return {
    model: typeof model === 'string' ? model : undefined,
    label: typeof label === 'string' ? label : undefined,
    amounts: MEASURES.map((key) => record[key]).map((value) => (isAmount(value) ? value : 0)),
    kind: isAmount(record.cost_usd) ? 'priced' : 'unpriced',
    record,
  };
}

function isAmount(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value < Infinity;
}

function plus(a: Amounts, b: Amounts | undefined): Amounts {
  return b ? a.map((amount, index) => amount + (b[index] ?? 0)) : a;
}
