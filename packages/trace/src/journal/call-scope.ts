import { isRunStop } from '@agentrig/internal/run-stop';
import { isInterrupt, readProperty } from '@agentrig/internal/unknown-values';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored } from '../encoding/stored.js';
import { describeAddition } from './describe-change.js';
import type { CallDescription, Outcome } from './entries.js';
import { JournalError, RunChangedError, type RunWait } from './errors.js';
import type { PastCall } from './history.js';
import { decodeError } from './journal-values.js';
import { exactComparison, type PastCalls } from './past-calls.js';
import type { RunJournal } from './run-journal.js';
import { type RunDecision, readDecision } from './stored-run.js';

/** A call's outcome from an earlier attempt. */
export interface ServedCall {
  readonly isServed: true;
  /** Tells the call from the others of its run, and is the same on every attempt. */
  readonly number: number;
  /** The call as the journal has it. */
  readonly past: PastCall;
  /** A fresh copy of what it returned. */
  readonly value: unknown;
  /** What it threw or, beside a value that reports a failure, what caused that. */
  readonly failure: { readonly error: unknown; readonly wasThrown: boolean } | undefined;
}

/**
 * The calls of a run itself, or those made inside one of its tools or steps. A call that is served
 * makes none of its inner calls, so each scope is matched against the journal on its own.
 */
export class CallScope {
  /** That of the whole run. */
  readonly journal: RunJournal;
  /** The call that this is the inside of. */
  readonly parent: LiveCall | undefined;
  readonly #past: PastCalls | undefined;
  readonly #innerRuns = new Map<string, number>();
  #stoppedBy: unknown;

  constructor(journal: RunJournal, parent?: LiveCall) {
    this.journal = journal;
    this.parent = parent;
    this.#past = journal.past.callsIn(parent?.number);
  }

  /** What has stopped a call in here, even if the code around that call has swallowed it. */
  get stoppedBy(): unknown {
    return this.#stoppedBy;
  }

  /** Finds a call's earlier outcome, or lets it go live. A live call must be given its end. */
  async begin(call: CallDescription): Promise<ServedCall | LiveCall> {
    const { journal } = this;
    this.#throwIfRefused();
    const pending = this.#past?.match(call) ?? {};
    const match = pending instanceof Promise ? await pending : pending;
    if (pending instanceof Promise) this.#throwIfRefused();
    const { past, hasChanged } = match;
    const isAddition = journal.isFinished && !past?.outcome && !call.isOptional;
    const change = match.change ?? (isAddition ? describeAddition(call) : undefined);
    if (change) this.stop(new RunChangedError(journal.stored, change.path, change.explanation));

    const entry = { ...call, parent: this.parent?.number };
    if (!past?.outcome) return new LiveCall(this, journal.addCall(entry, past), past);
    // From now on the changed call is the one that the journal knows.
    if (hasChanged) journal.addCall({ ...entry, isServed: true }, past);
    await this.#past?.order.turnOf(past);
    journal.noteServed(call);
    return this.#serve(past, past.outcome);
  }

  /** A name for a run that starts in here, which is the same on every attempt. */
  nameInnerRun(id = ''): string {
    const count = (this.#innerRuns.get(id) ?? 0) + 1;
    this.#innerRuns.set(id, count);
    return `${this.parent?.number ?? 0}.${count}${id && `.${id}`}`;
  }

  /** Stops the run from in here. */
  stop(error: Error): never {
    throw this.interruptedBy(this.journal.stop(error));
  }

  /** Notes that an error which stops the run has come through here, and gives it back. */
  interruptedBy(error: unknown): unknown {
    this.#stoppedBy ??= error;
    return error;
  }

  #throwIfRefused(): void {
    const { journal, parent } = this;
    const isInFlight = parent && !parent.hasEnded;
    const refusal = (isInFlight ? journal.innerRefusal : journal.refusal) ?? this.#stoppedBy;
    if (refusal) throw this.interruptedBy(refusal);
  }

  #serve(past: PastCall, outcome: Outcome): ServedCall {
    const { number } = past;
    const value = decodeValue(outcome.value);
    if (!outcome.failure) return { isServed: true, number, past, value, failure: undefined };
    const error = decodeError(outcome);
    if (error !== undefined) this.journal.noteFailure(number, error);
    return {
      isServed: true,
      number,
      past,
      value,
      failure: { error, wasThrown: outcome.failure !== 'returned' },
    };
  }
}

/** A call that is really being made. */
export class LiveCall {
  /** Tells it from a `ServedCall`. */
  readonly isServed = false;
  /** Tells the call from the others of its run, and is the same on every attempt. */
  readonly number: number;
  /** The same call in an earlier attempt, where it did not finish. */
  readonly past: PastCall | undefined;
  readonly #scope: CallScope;
  readonly #journal: RunJournal;
  #inside: CallScope | undefined;
  #canBeEnteredAgain = true;
  #markEnded: (() => void) | undefined;

  constructor(scope: CallScope, number: number, past: PastCall | undefined) {
    this.number = number;
    this.past = past;
    this.#scope = scope;
    this.#journal = scope.journal;
    this.#markEnded = this.#journal.inFlight.begin();
  }

  /** For the calls that this one makes. */
  get inside(): CallScope {
    this.#inside ??= new CallScope(this.#journal, this);
    return this.#inside;
  }

  /** Whether it has been given its end. */
  get hasEnded(): boolean {
    return this.#markEnded === undefined;
  }

  /** A pause leaves the calls around this one unfinished, so each of them must be safe to run again. */
  get canPause(): boolean {
    const { parent } = this.#scope;
    return !parent || (parent.#canBeEnteredAgain && parent.canPause);
  }

  /** Adds to the next commit that the call may have its effect from now on. */
  start(how: {
    readonly isIdempotent: boolean;
    readonly canRepeat: boolean;
    readonly detail?: object;
  }): void {
    const { isIdempotent, canRepeat, detail } = how;
    this.#canBeEnteredAgain = isIdempotent;
    this.#journal.add({ type: 'start', call: this.number, canRepeat, detail });
  }

  /** Waits for what must hold before the call has its effect. If that fails, it has not started after all. */
  async startsAfter(condition: Promise<void>): Promise<void> {
    try {
      await condition;
    } catch (error) {
      if (!this.past?.start) this.#journal.add({ type: 'withdrawn', call: this.number });
      throw error;
    }
  }

  /** The decision on this call with these very arguments. Without one, the run pauses. */
  decisionOn(toolName: string, args: unknown): RunDecision {
    const exact = this.#encodeArguments(toolName, args);
    const wait = this.past?.wait;
    const isSame = wait?.kind === 'approval' && exactComparison().isSame(wait.args, exact);
    const id = isSame ? wait.id : crypto.randomUUID();
    return (
      readDecision(this.#journal.stored, id) ?? this.pause({ id, kind: 'approval', toolName, args })
    );
  }

  /** Pauses the run. */
  pause(wait: RunWait): never {
    const { id, kind, toolName } = wait;
    const args = this.#encodeArguments(toolName, wait.args);
    if (kind === 'approval') this.#journal.add({ type: 'wait', call: this.number, id, kind, args });
    throw this.#scope.interruptedBy(this.#journal.pause({ ...wait, args }));
  }

  /**
   * Commits how the call ended. If `outcome` gives none, the call is made again after a resume.
   * `error` is what it threw or what made it fail, and `outcome` may throw for a value that cannot be stored.
   */
  async end(outcome: () => Outcome | undefined, error?: unknown): Promise<void> {
    const markEnded = this.#markEnded;
    if (!markEnded) return;
    this.#markEnded = undefined;
    try {
      // What a call made of an inner call that was stopped is not its outcome.
      const stop = this.#inside?.stoppedBy ?? (this.#isStop(error) ? error : undefined);
      if (stop) throw stop;
      const ended = this.#stoppingIfUnstorable(outcome);
      if (ended) this.#journal.add({ type: 'end', call: this.number, ...ended });
      if (error !== undefined) this.#journal.noteFailure(this.number, error);
      await this.#journal.commit();
    } catch (stop) {
      throw this.#scope.interruptedBy(stop);
    } finally {
      markEnded();
    }
  }

  /** Commits what the call threw, and throws it on. */
  async fail(error: unknown, from: 'provider' | 'application'): Promise<never> {
    const failure = isInterrupt(error) ? 'interrupt' : 'thrown';
    const isKept = readProperty(error, 'isKept') === true || undefined;
    const { values } = this.#journal;
    await this.end(() => ({ ...values.encodeError(error, from), failure, isKept }), error);
    throw error;
  }

  /** Another durable run's stop is an ordinary failure to this one. */
  #isStop(error: unknown): boolean {
    return this.#journal.refusal !== undefined && isRunStop(error);
  }

  #encodeArguments(toolName: string, args: unknown): Stored {
    return this.#stoppingIfUnstorable(() =>
      this.#journal.values.encodeExactly(args, `arguments of tool '${toolName}'`),
    );
  }

  #stoppingIfUnstorable<Value>(encode: () => Value): Value {
    try {
      return encode();
    } catch (cause) {
      const message = "A call's outcome could not be encoded for the journal.";
      return this.#scope.stop(
        JournalError.find(cause) ?? new JournalError('unstorable', message, { cause }),
      );
    }
  }
}
