import { emit } from '@agentrig/internal/emit';
import type { RetryEvent } from '../options.js';

interface BreakerOptions {
  readonly maxConsecutiveFailures?: number | undefined;
  readonly cooldownMs?: number | undefined;
  readonly onEvent?: ((event: RetryEvent) => unknown) | undefined;
}

/** A request keeps the state that admitted it as its ticket, so that a result from an earlier state is ignored. */
export type BreakerState =
  | { readonly name: 'closed'; failures: number }
  | { readonly name: 'open'; readonly until: number }
  | { readonly name: 'probing' };

/** Stops the traffic to a provider that is down, and tests it with one request at a time. */
export class Breaker {
  #state: BreakerState = { name: 'closed', failures: 0 };
  readonly #options: BreakerOptions;

  constructor(options: BreakerOptions) {
    this.#options = options;
  }

  /** `Infinity` while a probe is out. */
  readyAt(): number {
    const state = this.#state;
    if (state.name === 'closed') return 0;
    return state.name === 'open' ? state.until : Infinity;
  }

  admit(): BreakerState {
    if (this.#state.name === 'open') this.#state = { name: 'probing' };
    return this.#state;
  }

  /** True if this closed the breaker. */
  succeed(ticket: BreakerState): boolean {
    if (ticket.name === 'closed') ticket.failures = 0;
    if (ticket !== this.#state || ticket.name !== 'probing') return false;
    this.#state = { name: 'closed', failures: 0 };
    emit(this.#options.onEvent, { type: 'retry.circuit_closed' });
    return true;
  }

  fail(ticket: BreakerState): void {
    const { maxConsecutiveFailures = 10, cooldownMs = 5000, onEvent } = this.#options;
    if (ticket !== this.#state) return;
    if (ticket.name === 'closed' && ++ticket.failures < maxConsecutiveFailures) return;
    this.#state = { name: 'open', until: performance.now() + cooldownMs };
    emit(onEvent, { type: 'retry.circuit_opened', cooldownMs });
  }

  /** A probe that proved nothing, being aborted or malformed, makes way for the next. */
  release(ticket: BreakerState): void {
    if (ticket === this.#state && ticket.name === 'probing')
      this.#state = { name: 'open', until: 0 };
  }
}
