import { causesOf } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import { createRedactor } from '../redactor.js';
import { CallsInFlight } from './calls-in-flight.js';
import { type CallDescription, type CallEntry, type Entry, JOURNAL_VERSION } from './entries.js';
import { JournalError, RunPausedError, type RunWait } from './errors.js';
import type { PastCall } from './history.js';
import { JournalValues } from './journal-values.js';
import { JournaledState } from './journaled-state.js';
import { Lease, type Ownership } from './lease.js';
import { PastAttempts } from './past-attempts.js';
import type { Matching } from './past-calls.js';
import type { RunEnding, StoredRun, StoredWait } from './store/journal-store.js';
import { decodeWait, type EncodedWait, reading, storedWait } from './stored-run.js';

/** How long a run that has ended waits for the calls that it left in flight. A paused one waits for all. */
const DRAIN_MS = 30_000;

/** What a journal needs of the run that it belongs to. */
interface JournaledRun {
  /** What the run would have spent if it died now. */
  spentUsd(): number;
  onServed(call: CallDescription): void;
  /** Hears of the error that the run must now end with. */
  onStop(error: Error): void;
}

/** One attempt at a durable run: what it has written, whether it must stop, and how it ends. */
export class RunJournal {
  /** As it was when this attempt began. */
  readonly stored: StoredRun;
  /** Encodes what the run's calls are given and give. */
  readonly values: JournalValues;
  /** What the run carries over besides its calls. */
  readonly state: JournaledState;
  /** The calls that the run's end waits for. */
  readonly inFlight: CallsInFlight = new CallsInFlight();
  /** Whether the run has finished, so that it is only served and nothing is written. */
  readonly isFinished: boolean;
  /** When this attempt began, by the clock of this process. */
  readonly openedAt: number = Date.now();
  /** What its calls are matched against. */
  readonly past: PastAttempts;
  readonly #lease: Lease | undefined;
  readonly #startedAt = performance.now();
  readonly #aborter = new AbortController();
  /** The failed calls that this attempt has seen, by what they threw. */
  readonly #failures = new Map<unknown, number>();
  readonly #waits: StoredWait[] = [];
  readonly #waitingFor: RunWait[] = [];
  #run: JournaledRun | undefined;
  #lastCall: number;
  #stop: Error | undefined;
  /** Set once the attempt is closing. */
  #ended: Error | undefined;

  /** Without `ownership`, the run has finished. */
  constructor(
    stored: StoredRun,
    entries: readonly string[],
    onChange: Matching['onChange'],
    ownership?: Ownership,
  ) {
    this.stored = stored;
    this.values = reading(stored, () => new JournalValues(entries));
    this.past = reading(stored, () => new PastAttempts(this.values.past, onChange));
    this.state = new JournaledState(this.values.past);
    this.#lastCall = this.past.lastCall;
    this.isFinished = !ownership;
    this.#lease =
      ownership &&
      new Lease(ownership, entries.length, {
        spentUsd: () => this.#run?.spentUsd() ?? stored.spentUsd,
        onLost: (error) => this.#lose(error),
      });
    this.add({ type: 'attempt', v: JOURNAL_VERSION, attempt: stored.attempts });
  }

  /** Aborts when the run is canceled or taken over. */
  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  /** The error that refuses the run's next call, if there is one. */
  get refusal(): Error | undefined {
    return this.#stop ?? this.#ended;
  }

  /** Likewise for a call inside one that is in flight, which a pause or the run's end lets finish. */
  get innerRefusal(): Error | undefined {
    return this.isPaused ? undefined : this.#stop;
  }

  /** Whether a call has asked for a person, and nothing worse has happened since. */
  get isPaused(): boolean {
    return this.#stop instanceof RunPausedError;
  }

  /** Whether there was an earlier attempt, however little it did. */
  get isResumed(): boolean {
    return this.isFinished || this.stored.attempts > 1;
  }

  /** How many attempts in a row have crashed since the run last got anywhere. */
  get crashes(): number {
    return this.stored.attempts - 1 - this.past.lastSoundAttempt;
  }

  /** Ties the journal to its run. */
  attach(run: JournaledRun): void {
    this.#run = run;
  }

  /** Writes that a call is being made, and gives its number. */
  addCall(call: Omit<CallEntry, 'type' | 'call' | 'afterMs'>, past?: PastCall): number {
    const number = past?.number ?? ++this.#lastCall;
    const afterMs = Math.round(performance.now() - this.#startedAt);
    this.past.noteCall(call);
    this.add({ type: 'call', call: number, afterMs, ...call });
    return number;
  }

  /** Adds an entry to the next commit. */
  add(entry: Entry): void {
    this.#lease?.add(this.values.textOf(entry));
  }

  /** Resolves once every entry and the run's spending are stored. */
  async commit(): Promise<void> {
    this.#addState();
    await this.#lease?.commit();
  }

  /** Throws unless a call that was let in may still act. A pause lets it finish. */
  async confirmOwner(): Promise<void> {
    await this.#lease?.confirm();
    if (this.innerRefusal) throw this.innerRefusal;
  }

  /** Tells the run of a call that it did not have to make. */
  noteServed(call: CallDescription): void {
    this.#run?.onServed(call);
  }

  /** If the run ends with this error, the call is made again when the run is continued. */
  noteFailure(call: number, error: unknown): void {
    this.#failures.set(error, call);
  }

  /** Pauses the run, and gives the error to throw. */
  pause(wait: EncodedWait): Error {
    this.#waits.push(storedWait(wait));
    this.#waitingFor.push(decodeWait(wait));
    return this.stop(this.#stop ?? new RunPausedError(this.stored, this.#waitingFor));
  }

  /** Refuses every further call, and gives the error to throw. Only a pause gives way to a later one. */
  stop(error: Error): Error {
    if (this.innerRefusal) return this.innerRefusal;
    this.#stop = error;
    this.#run?.onStop(error);
    if (this.innerRefusal) this.past.abandon();
    return error;
  }

  /**
   * Lets the calls in flight finish, stores how the attempt ended, and gives up the run. Rejects if
   * the run was stopped, or if its end could not be stored.
   */
  async close(failure: { readonly error: unknown } | undefined): Promise<void> {
    this.#ended = new JournalError(
      'ended',
      `Run '${this.stored.id}' has ended, so this call cannot be saved in its journal and was not made. Await the call in the run's callback, or pass its promise to run.waitUntil.`,
    );
    await this.inFlight.drain(this.isPaused ? Number.POSITIVE_INFINITY : DRAIN_MS);
    const stop = this.#stop;
    this.#stop ??= this.#ended;
    this.past.abandon();
    const ending = this.#endingAfter(stop ? { error: stop } : failure);
    this.#addState();
    if (ending.status !== 'stalled') {
      const causes = failure && !stop ? this.#callsBehind(failure.error) : undefined;
      const name = ending.status === 'failed' && readProperty(stop ?? failure?.error, 'name');
      const errorName = typeof name === 'string' ? name : undefined;
      this.add({ type: 'close', status: ending.status, causes, errorName });
    }
    await this.#lease?.close(ending).catch((error: unknown) => {
      // The error that ended the run says more, and a run that was not closed is resumed all the same.
      if (ending.status === 'done' || ending.status === 'paused') throw error;
    });
    if (stop) throw stop;
  }

  #endingAfter(
    failure: { readonly error: unknown } | undefined,
  ): Pick<RunEnding, 'status' | 'error' | 'waits'> {
    if (!failure) return { status: 'done', waits: [] };
    const { error } = failure;
    if (error === this.#stop && error instanceof RunPausedError)
      return { status: 'paused', waits: this.#waits };
    if (error === this.#stop && JournalError.find(error)?.reason === 'store_failed')
      return { status: 'stalled' };
    return { status: 'failed', error: createRedactor().text(describeThrown(error)) };
  }

  #callsBehind(error: unknown): number[] {
    const gathered = causesOf(error).flatMap((cause) => readProperty(cause, 'errors') ?? []);
    return [error, ...gathered]
      .flatMap(causesOf)
      .flatMap((cause) => this.#failures.get(cause) ?? []);
  }

  #addState(): void {
    const entry = this.state.takeChanges();
    if (entry) this.add(entry);
  }

  /** After a failed write the calls in flight go on, since `close` may yet store their outcomes. */
  #lose(error: Error): void {
    this.stop(error);
    if (!(error instanceof JournalError)) this.#aborter.abort(error);
  }
}
