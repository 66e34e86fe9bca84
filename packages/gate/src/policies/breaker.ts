import type { ToolFailure } from '@agentrig/tools';
import { failure, untilAborted } from '@agentrig/tools/internal';
import type { CircuitId, CircuitRules } from '../store/gate-store.js';
import { circuitText } from '../store/ids.js';
import { type Call, type Outcome, tokenOf } from './call.js';

/** How long a burst waits for a result before it lets twice as many calls start. */
const BURST_WAIT_MS = 1_000;

/** What a call showed about its tool, if anything. */
type Verdict = 'success' | 'failure' | undefined;

/** One call's way through the circuit breaker of its tool, scope and tenant. */
export class Breaker<Context> {
  readonly #call: Call<Context>;
  readonly #rules: CircuitRules;
  readonly #bursts: Bursts;
  readonly #id: CircuitId;
  #failures = 0;
  /** The token of a call that is let through an open circuit. */
  #probe: string | undefined;
  /** The burst in which the call has had its turn. */
  #burst: Burst | undefined;

  constructor(call: Call<Context>, rules: CircuitRules, bursts: Bursts) {
    const { toolName, tenant, scope } = call.invocation;
    this.#call = call;
    this.#rules = rules;
    this.#bursts = bursts;
    this.#id = { toolName, tenant, scope };
  }

  /** The circuit's count as this call last saw it, or 0 if it never did. */
  get consecutiveFailures(): number {
    return this.#failures;
  }

  /** Whether the call was let through an open circuit. */
  get isProbe(): boolean {
    return this.#probe !== undefined;
  }

  /** Gives a refusal if the circuit is open. */
  async check(): Promise<ToolFailure | undefined> {
    const { store } = this.#call;
    const admission = await store.tryAsk('circuits', (circuits) =>
      circuits.admit(this.#id, this.#rules),
    );
    if (!admission) return undefined;
    this.#probe = admission.probe;
    this.#failures = admission.failures;
    if (admission.admitted) return undefined;
    const name = this.#id.toolName;
    return failure(
      'circuit-open',
      `[Circuit Breaker OPEN]: Tool '${name}' has failed ${admission.failures} consecutive times. Call gate.resetCircuit("${name}") once the underlying issue is resolved.`,
    );
  }

  /**
   * Holds the call while too many others have yet to show that the tool works. Gives a refusal if
   * the circuit has opened while the call waited, here or for an equal call.
   */
  async waitForTurn(hasWaited = false): Promise<ToolFailure | undefined> {
    if (this.#probe) return undefined;
    const burst = this.#bursts.join(this.#id);
    const isHeld = !burst.tryStart();
    if (isHeld) await burst.waitToStart(this.#call.invocation.signal);
    this.#burst = burst;
    return isHeld || hasWaited ? this.check() : undefined;
  }

  /**
   * Records how the call ended, and calls `onOutage` if that opened a closed circuit. Only then are
   * held calls let go, so that they see the result.
   */
  async end(outcome: Outcome | undefined, onOutage: () => unknown): Promise<void> {
    const { store, invocation, report } = this.#call;
    const id = this.#id;
    const probe = this.#probe;
    const verdict = outcome && verdictOn(outcome);

    if (verdict === 'success') {
      const closed = await store.tryAsk('circuits', (circuits) =>
        circuits.recordSuccess(id, probe),
      );
      if (closed) report({ type: 'gate.circuit_closed' });
    } else if (verdict === 'failure') {
      // All bad arguments of one turn count once, since the model could not learn from any of them.
      const token = (outcome?.started ? undefined : invocation.turn) ?? tokenOf(this.#call);
      const count = await store.tryAsk('circuits', (circuits) =>
        circuits.recordFailure(id, { token, probe }, this.#rules),
      );
      if (count) this.#failures = count.failures;
      if (count?.opened)
        report({ type: 'gate.circuit_opened', consecutiveFailures: count.failures });
      if (count?.opened && !probe) await onOutage();
    } else if (probe) {
      await store.tryAsk('circuits', (circuits) => circuits.releaseProbe(id, probe));
    }
    this.#burst?.finish(verdict);
  }
}

/** Of the calls that did not start the tool, only those with invalid arguments count. */
function verdictOn({ result, started }: Outcome): Verdict {
  if (started) return result.success ? 'success' : 'failure';
  const { reason } = result;
  const isInvalid =
    reason === 'validation' || reason === 'truncated' || reason === 'async-validation';
  return isInvalid ? 'failure' : undefined;
}

/** The bursts that are under way in one gate. */
export class Bursts {
  readonly #limit: number;
  /** Most calls run alone. Keeping one burst out of the map saves them a third of their cost. */
  #first: { readonly id: CircuitId; readonly burst: Burst } | undefined;
  readonly #others = new Map<string, Burst>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  join(id: CircuitId): Burst {
    const burst = this.#find(id) ?? this.#add(id);
    burst.join();
    return burst;
  }

  #find(id: CircuitId): Burst | undefined {
    if (this.#first && isSameCircuit(this.#first.id, id)) return this.#first.burst;
    return this.#others.size > 0 ? this.#others.get(circuitText(id)) : undefined;
  }

  #add(id: CircuitId): Burst {
    const burst: Burst = new Burst(this.#limit, () => {
      if (this.#first?.burst === burst) this.#first = undefined;
      else this.#others.delete(circuitText(id));
    });
    if (this.#first) this.#others.set(circuitText(id), burst);
    else this.#first = { id, burst };
    return burst;
  }
}

function isSameCircuit(a: CircuitId, b: CircuitId): boolean {
  return a.toolName === b.toolName && a.tenant === b.tenant && a.scope === b.scope;
}

/**
 * The overlapping calls on one circuit in this process. A breaker learns only from calls that have
 * ended, so without a limit a hundred simultaneous calls would all reach a failing service.
 */
class Burst {
  readonly #limit: number;
  readonly #onEmpty: () => void;
  #members = 0;
  #running = 0;
  #allowance: number;
  #wakeUp: { readonly promise: Promise<void>; resolve(): void } | undefined;

  constructor(limit: number, onEmpty: () => void) {
    this.#limit = limit;
    this.#allowance = limit;
    this.#onEmpty = onEmpty;
  }

  join(): void {
    this.#members++;
  }

  tryStart(): boolean {
    if (this.#running >= this.#allowance) return false;
    this.#running++;
    return true;
  }

  /** Resolves once the call has started. A call that is aborted first leaves the burst. */
  async waitToStart(signal: AbortSignal | undefined): Promise<void> {
    try {
      while (!this.tryStart()) await untilAborted(this.#nextWakeUp(), signal);
    } catch (aborted) {
      this.#leave();
      throw aborted;
    }
  }

  /** Ends a call that started. A success lifts the limit, and a failure brings it back. */
  finish(verdict: Verdict): void {
    this.#running--;
    if (verdict === 'success') this.#allowance = Number.POSITIVE_INFINITY;
    if (verdict === 'failure') this.#allowance = this.#limit;
    if (verdict === 'success' || this.#running === 0) this.#wakeUp?.resolve();
    this.#leave();
  }

  #leave(): void {
    if (--this.#members > 0) return;
    this.#wakeUp?.resolve();
    this.#onEmpty();
  }

  /**
   * Resolves after a success, or when all running calls have ended. Those may be waiting for the
   * calls that are held, so it also resolves after a second, with twice the allowance.
   */
  #nextWakeUp(): Promise<void> {
    if (this.#wakeUp) return this.#wakeUp.promise;
    let wake = (): void => {};
    const promise = new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        this.#allowance = Math.max(this.#allowance, this.#running) * 2;
        wake();
      }, BURST_WAIT_MS);
      wake = () => {
        clearTimeout(timer);
        this.#wakeUp = undefined;
        resolve();
      };
    });
    this.#wakeUp = { promise, resolve: wake };
    return promise;
  }
}
