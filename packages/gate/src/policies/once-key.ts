import { isRunStop } from '@agentrig/internal/run-stop';
import { isControlFlow } from '@agentrig/internal/unknown-values';
import type { ToolFailure, ToolInvocation, ToolResult } from '@agentrig/tools';
import { sleep } from '@agentrig/tools/internal';
import type { DurableCall, DurableStart } from '../gate-hooks.js';
import type { GateStore, OnceId, OnceRecord, OpenRecord } from '../store/gate-store.js';
import { digest } from '../store/ids.js';
import type { GatedTool } from '../tool-policies.js';
import type { Call } from './call.js';
import { inFlightRule, mayRunAgain } from './in-flight.js';
import { isKept, keep } from './kept-keys.js';
import { KeyClaim, type OnceTimes } from './key-claim.js';
import { forSpellingsOf } from './key-spellings.js';
import { lingeringId } from './lingering.js';
import {
  earlierCallUnknown,
  incomparable,
  keyConflict,
  repeatOf,
  storedResult,
  storeUnavailable,
} from './once-answers.js';
import { reconcile } from './reconcile.js';
import { uniqueKeyOfOnce } from './unique-key.js';
import { reportUnknown } from './unknown-outcome.js';
import { resolveAttempt } from './unresolved.js';

const FIRST_POLL_MS = 10;
const MAX_POLL_MS = 250;

export interface OnceSettings extends OnceTimes {
  readonly store: GateStore;
  readonly currentRunId: () => string | undefined;
}

/** A call's checked arguments, and how the store keeps them. */
interface KeyArguments {
  readonly value: unknown;
  readonly json: string;
  /** False if the text leaves something out, so that equal text does not show an equal call. */
  readonly isComparable: boolean;
}

/** One call's business key: what an earlier call's record means for it, and its own claim. */
export class OnceKey<Context> {
  readonly #call: Call<Context>;
  readonly #tool: GatedTool<Context>;
  readonly #id: OnceId;
  readonly #args: KeyArguments;
  readonly #gate: OnceSettings;
  readonly #claim: KeyClaim<Context>;
  /** An earlier attempt of this very call may have claimed the key. */
  readonly #wasInFlight: boolean;
  /** The token of the latest open record that was in this call's way. */
  #heldBy: string | undefined;

  constructor(
    call: Call<Context>,
    tool: GatedTool<Context>,
    id: OnceId,
    args: KeyArguments,
    gate: OnceSettings,
  ) {
    const { durable } = call;
    const token = (durable ? tokenPrefixOf(durable) : '') + crypto.randomUUID();
    this.#call = call;
    this.#tool = tool;
    this.#id = id;
    this.#args = args;
    this.#gate = gate;
    const runId = gate.currentRunId();
    const claim = { token, args: args.json, ...(runId !== undefined && { runId }) };
    this.#claim = new KeyClaim(call, tool, id, claim, gate);
    this.#wasInFlight = durable?.wasInFlight === true && inFlightRule(tool, durable) === 'once';
  }

  /** What a durable run's journal keeps of the claim. */
  describeClaim(): DurableStart['claim'] {
    return { key: this.#id.key, argsDigest: digest(this.#args.json) };
  }

  /**
   * Has the store keep the key for the run. This comes before the run's claim, so a store that
   * still keeps the key has lost nothing since, and there a free key proves that the tool never ran.
   */
  async keepFor({ runKey }: DurableCall): Promise<void> {
    const { store } = this.#call;
    try {
      if (this.#wasInFlight && !(await isKept(store, this.#id, runKey))) {
        await this.#claim.restoreAsUnknown();
      }
      await keep(store, this.#id, runKey, this.#gate.onceTtlMs);
    } catch (thrown) {
      this.#storeFailed(thrown);
    }
  }

  /** Gives the call's answer if another call has the key, or `undefined` if the key is free. */
  lookUp(): Promise<ToolResult | undefined> {
    return this.#consultStore(async () => this.#answerFrom(await this.#inspect()));
  }

  /** Takes the key and gives `undefined`, or gives the call's answer if it cannot have the key. */
  claim(): Promise<ToolResult | undefined> {
    return this.#consultStore(async () => {
      for (;;) {
        const record = await this.#claim.send();
        if (!record) return undefined;
        const answer = await this.#answerFrom(record);
        if (answer) return answer;
      }
    });
  }

  /** Runs the tool, once the key has been claimed. */
  execute(): Promise<ToolResult> {
    return this.#claim.execute(this.#args.value, this.#invocation());
  }

  #invocation(): ToolInvocation<Context> {
    const id = this.#id;
    return { ...this.#call.invocation, idempotencyKey: id.key, uniqueKey: uniqueKeyOfOnce(id) };
  }

  async #consultStore(
    findAnswer: () => Promise<ToolResult | undefined>,
  ): Promise<ToolResult | undefined> {
    const answer = await findAnswer().catch((thrown) => this.#storeFailed(thrown));
    if (answer?.reason !== 'outcome-unknown') return answer;
    const { durable } = this.#call;
    reportUnknown(this.#call, 'earlier_call');
    if (durable?.canPause !== false && this.#isLeftByCrash()) {
      durable?.pauseUntilResolved({ key: this.#id.key, args: this.#args.value });
    }
    return answer;
  }

  /**
   * Whether the run's own crash left the key unknown, in this call or in an equal one beside it. Any
   * other unknown key would have been unknown without a crash too, so the model is told as usual.
   */
  #isLeftByCrash(): boolean {
    const { durable } = this.#call;
    if (this.#wasInFlight) return true;
    return durable?.isResumed === true && this.#heldBy?.startsWith(tokenPrefixOf(durable)) === true;
  }

  /** Without an answer from the store, the tool must not run. A durable run can try again later. */
  #storeFailed(thrown: unknown): ToolFailure {
    const { invocation, store, durable } = this.#call;
    if (isControlFlow(thrown) || isRunStop(thrown)) throw thrown;
    invocation.signal?.throwIfAborted();
    store.reportFailure(thrown);
    return durable ? durable.stopForStore(thrown) : storeUnavailable(this.#id, thrown);
  }

  #inspect(id = this.#id): Promise<OnceRecord | undefined> {
    return this.#call.store.ask('once', (once) => forSpellingsOf(id.key)(once).inspect(id));
  }

  /**
   * The answer that an earlier call's record gives this one, or `undefined` if the key is free. While
   * that call is running this waits, for about the tool's `timeoutMs` at most.
   */
  async #answerFrom(first: OnceRecord | undefined): Promise<ToolResult | undefined> {
    const id = this.#id;
    const { timeoutMs = Number.POSITIVE_INFINITY, reconcile } = this.#tool;
    const maySettle = reconcile !== undefined || this.#wasInFlight;
    const wait = this.#poller(maySettle ? Math.max(timeoutMs, this.#pastLeaseMs()) : timeoutMs);
    let triedToken: string | undefined;
    let record = first;
    while (record) {
      const conflict = this.#conflictWith(record);
      if (conflict) return conflict;
      // The model made a call that was in flight only once, so to it the result is no repeat.
      if (record.state === 'done')
        return (this.#wasInFlight ? storedResult : repeatOf)(record.result);
      this.#heldBy = record.token;
      if (record.state === 'unknown') {
        if (record.token === triedToken || !this.#canSettle()) {
          return earlierCallUnknown(id, 'started and did not finish');
        }
        triedToken = record.token;
        await this.#trySettling(record);
      } else if (!(await wait())) return earlierCallUnknown(id, 'is still running');
      try {
        record = await this.#inspect();
      } catch (error) {
        if (this.#call.durable) throw error;
        this.#call.store.reportFailure(error);
        return earlierCallUnknown(id, 'was still running when the store failed');
      }
    }
    return undefined;
  }

  #conflictWith({ args }: OnceRecord): ToolFailure | undefined {
    const earlier = this.#call.durable?.earlierStart?.claim;
    if (this.#wasInFlight && earlier?.argsDigest === digest(args)) return undefined;
    if (!this.#args.isComparable) return incomparable(this.#id);
    return args === this.#args.json ? undefined : keyConflict(this.#id);
  }

  #canSettle(): boolean {
    return this.#tool.reconcile !== undefined || this.#mayRunAgain();
  }

  #mayRunAgain(): boolean {
    const { durable } = this.#call;
    return durable?.wasInFlight === true && mayRunAgain(this.#tool, durable);
  }

  /** Completes or frees an unknown key if its outcome can be found out. The store picks one winner. */
  async #trySettling(attempt: OpenRecord): Promise<void> {
    if (!(await this.#hasEnded(attempt))) return;
    const found = await reconcile(this.#call, this.#tool, this.#args.value, this.#invocation());
    const outcome = found ?? (this.#mayRunAgain() ? { happened: false } : undefined);
    const { store, onceTtlMs } = this.#gate;
    if (outcome) await resolveAttempt(store, this.#id, attempt.token, outcome, onceTtlMs);
  }

  /** Waits for an attempt that lingers, and tells whether it has ended with its key still unknown. */
  async #hasEnded({ token }: OpenRecord): Promise<boolean> {
    const wait = this.#poller(this.#pastLeaseMs());
    while ((await this.#inspect(lingeringId(this.#id, token)))?.state === 'running') {
      if (!(await wait())) return false;
    }
    const record = await this.#inspect();
    return record?.state === 'unknown' && record.token === token;
  }

  /** A claim that still runs after this long has a process that renews it. */
  #pastLeaseMs(): number {
    return this.#gate.onceLeaseMs + MAX_POLL_MS;
  }

  /** Gives a function that sleeps ever longer, and gives `false` once it has slept for `limitMs`. */
  #poller(limitMs: number): () => Promise<boolean> {
    let waitedMs = 0;
    return async () => {
      if (waitedMs >= limitMs) return false;
      const delayMs = Math.min(Math.max(waitedMs, FIRST_POLL_MS), MAX_POLL_MS, limitMs - waitedMs);
      await sleep(delayMs, this.#call.invocation.signal);
      waitedMs += delayMs;
      return true;
    };
  }
}

/** Starts the token of each of a run's claims. */
function tokenPrefixOf({ runKey }: DurableCall): string {
  return `${digest(runKey)}:`;
}
