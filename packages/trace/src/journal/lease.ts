import { describeThrown } from '@agentrig/internal/describe-thrown';
import { MAX_TIMER_MS } from '@agentrig/internal/timers';
import { JournalError, RunBusyError, RunCanceledError } from './errors.js';
import type { JournalStore, JournalWrite, RunEnding, RunLease } from './store/journal-store.js';

/** Two renewals in a row may fail before the lease runs out. */
const RENEWALS_PER_LEASE = 3;

/** A run that has just been opened. */
export interface Ownership {
  readonly store: JournalStore;
  readonly lease: RunLease;
  /** When the store was asked for it. */
  readonly at: Instant;
  /** Replaces the stored one with the first write. */
  readonly newSetup: string | undefined;
}

/** What a lease needs of its run. */
interface Holder {
  spentUsd(): number;
  /** Hears that a write has failed, or that the run is no longer this process's. */
  onLost(error: Error): void;
}

/** One attempt's ownership of a run. It commits entries in order, and keeps the run while it lives. */
export class Lease {
  readonly #store: JournalStore;
  readonly #lease: RunLease;
  readonly #holder: Holder;
  readonly #renewals: ReturnType<typeof setInterval>;
  /** They stay here until the store has confirmed them, so that `close` can send them again. */
  readonly #unconfirmed: string[] = [];
  #offset: number;
  #newSetup: string | undefined;
  #confirmed: Instant;
  /** The last request in line. It never rejects. */
  #last: Promise<unknown> = Promise.resolve();
  /** A write that has yet to begin, which every commit until then shares. */
  #next: Promise<void> | undefined;
  #lost: Error | undefined;

  /** `offset` is how many entries the run has. */
  constructor({ store, lease, at, newSetup }: Ownership, offset: number, holder: Holder) {
    this.#store = store;
    this.#lease = lease;
    this.#holder = holder;
    this.#offset = offset;
    this.#newSetup = newSetup;
    this.#confirmed = at;
    const intervalMs = Math.min(store.leaseMs / RENEWALS_PER_LEASE, MAX_TIMER_MS);
    this.#renewals = setInterval(() => this.#renew(), intervalMs);
    // Edge runtimes give a number.
    this.#renewals.unref?.();
  }

  add(entry: string): void {
    this.#unconfirmed.push(entry);
  }

  /** Resolves once all that was added is committed. After one failure, it always rejects. */
  commit(): Promise<void> {
    this.#next ??= this.#inLine(async () => {
      this.#next = undefined;
      await this.#write([...this.#unconfirmed]).catch((error) => this.#lose(error));
    });
    return this.#next;
  }

  /** Asks the store if the lease may have run out, as when this process has been frozen. */
  async confirm(): Promise<void> {
    if (this.#lost) throw this.#lost;
    if (elapsedSince(this.#confirmed) >= this.#store.leaseMs) await this.commit();
  }

  /** Commits what is left, and gives up the run. */
  close(ending: Omit<RunEnding, keyof JournalWrite>): Promise<void> {
    clearInterval(this.#renewals);
    return this.#inLine(async () => {
      const last = { ...this.#withState(this.#unconfirmed), ...ending };
      const wasOwner = await this.#ask(() => this.#store.close(this.#lease, last));
      if (!wasOwner) throw await this.#whyLost();
    });
  }

  /** A renewal that fails is no reason to stop, since the next write shows whether the run is ours. */
  #renew(): void {
    if (!this.#next) this.#inLine(() => this.#write([])).catch(() => {});
  }

  async #write(entries: readonly string[]): Promise<void> {
    if (this.#lost) throw this.#lost;
    const sentAt = now();
    const isOwner = await this.#ask(() => this.#store.write(this.#lease, this.#withState(entries)));
    if (!isOwner) this.#lose(await this.#whyLost());
    this.#unconfirmed.splice(0, entries.length);
    this.#offset += entries.length;
    this.#newSetup = undefined;
    this.#confirmed = sentAt;
  }

  #withState(entries: readonly string[]): JournalWrite {
    const spentUsd = this.#holder.spentUsd();
    return { offset: this.#offset, entries, spentUsd, setup: this.#newSetup };
  }

  #inLine(request: () => Promise<void>): Promise<void> {
    const done = this.#last.then(request);
    this.#last = done.catch(() => {});
    return done;
  }

  #lose(error: Error): never {
    this.#lost ??= error;
    this.#holder.onLost(this.#lost);
    throw this.#lost;
  }

  async #whyLost(): Promise<Error> {
    const run = await this.#ask(() => this.#store.get(this.#lease));
    const isGone = !run || run.status === 'canceled';
    return isGone ? new RunCanceledError(this.#lease) : new RunBusyError(this.#lease, 'running');
  }

  #ask<Answer>(request: () => Promise<Answer>): Promise<Answer> {
    return askJournal(request, ` Run '${this.#lease.id}' has stopped, and can be resumed.`);
  }
}

/** Makes each failure of a store a `JournalError`. */
export async function askJournal<Answer>(
  request: () => Promise<Answer>,
  consequence = '',
): Promise<Answer> {
  try {
    return await request();
  } catch (cause) {
    const reason = describeThrown(cause).replace(/\.$/, '');
    throw new JournalError('store_failed', `The journal's store failed: ${reason}.${consequence}`, {
      cause,
    });
  }
}

/** By both clocks, since one may be set back and the other stops while a machine sleeps. */
type Instant = readonly [wall: number, monotonic: number];

export function now(): Instant {
  return [Date.now(), performance.now()];
}

function elapsedSince([wall, monotonic]: Instant): number {
  return Math.max(Date.now() - wall, performance.now() - monotonic);
}
