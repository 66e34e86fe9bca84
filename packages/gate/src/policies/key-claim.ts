import { causesOf } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRunStop } from '@agentrig/internal/run-stop';
import { MAX_TIMER_MS } from '@agentrig/internal/timers';
import { isControlFlow, isInterrupt, readProperty } from '@agentrig/internal/unknown-values';
import type { ToolInvocation, ToolResult } from '@agentrig/tools';
import { executeTool, withCauseOf } from '@agentrig/tools/internal';
import type { Claim, OnceId, OnceRecord, OnceStore } from '../store/gate-store.js';
import type { GatedTool } from '../tool-policies.js';
import type { Call } from './call.js';
import { forSpellingsOf, type KeyStore } from './key-spellings.js';
import { lingeringId } from './lingering.js';
import { outcomeUnknown, toStored } from './once-answers.js';
import { reportUnknown } from './unknown-outcome.js';

const MAX_RENEWAL_INTERVAL_MS = 60_000;
/** An error's message may quote a whole response. */
const MAX_ERROR_CHARS = 1_000;
const LOST_CLAIM = 'Its run crashed while the tool ran, and the store had lost the claim.';
const RETRY_DELAYS_MS = [500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000];

export interface OnceTimes {
  readonly onceTtlMs: number;
  readonly onceLeaseMs: number;
}

type OnceRequest = (once: OnceStore) => unknown;

/** One call's claim of its key: it is sent, held while the tool runs, and settled. */
export class KeyClaim<Context> {
  readonly #call: Call<Context>;
  readonly #tool: GatedTool<Context>;
  readonly #id: OnceId;
  readonly #claim: Claim;
  readonly #spelled: (once: OnceStore) => KeyStore;
  readonly #times: OnceTimes;
  #stopRenewing = (): void => {};

  constructor(
    call: Call<Context>,
    tool: GatedTool<Context>,
    id: OnceId,
    claim: Claim,
    times: OnceTimes,
  ) {
    this.#call = call;
    this.#tool = tool;
    this.#id = id;
    this.#claim = claim;
    this.#spelled = forSpellingsOf(id.key);
    this.#times = times;
  }

  /**
   * Takes the key and gives `undefined`, or gives the record that is in the way.
   *
   * A claim that failed may still arrive, and would lock a key whose tool never ran. So it is
   * released at once, and again if it is answered late, since the release may have overtaken it.
   */
  async send(): Promise<OnceRecord | undefined> {
    const undo = (): void => void this.#release();
    try {
      const record = await this.#call.store.ask(
        'once',
        (once) => this.#spelled(once).claim(this.#id, this.#claim, this.#times.onceLeaseMs),
        undo,
      );
      return record.state !== 'done' && record.token === this.#claim.token ? undefined : record;
    } catch (error) {
      undo();
      throw error;
    }
  }

  /** Stands in for the claim of an attempt that the store has forgotten, with what is left of its lease. */
  async restoreAsUnknown(): Promise<void> {
    if (!(await this.send())) await this.#abandonWhile(Promise.resolve(false), LOST_CLAIM);
  }

  /** Runs the tool under the claim, and settles the key according to what is known of the outcome. */
  async execute(args: unknown, invocation: ToolInvocation<Context>): Promise<ToolResult> {
    const { signal } = invocation;
    const { durable } = this.#call;
    this.#stopRenewing = this.#keepRenewing((once, leaseMs) =>
      this.#spelled(once).renew(this.#id, this.#claim.token, leaseMs),
    );
    try {
      if (durable) await durable.confirmOwner();
      signal?.throwIfAborted();
    } catch (thrown) {
      await this.#release();
      throw thrown;
    }

    let lateEnd: Promise<boolean> | undefined;
    let result: ToolResult;
    try {
      result = await executeTool(this.#tool, args, invocation, (work) => {
        lateEnd = this.#settleLate(work, invocation);
      });
    } catch (thrown) {
      // The reason for an abort can be anything, and says nothing of how far the tool has come.
      const isUndone = !signal?.aborted && !isRunStop(thrown) && isInterrupt(thrown);
      await (isUndone ? this.#release() : this.#leaveUnknown(lateEnd, describeThrown(thrown)));
      throw thrown;
    }

    if (result.success) {
      await this.#complete(result.data);
      return result;
    }
    if (result.reason === 'execution' && (await this.#changedNothing(result.cause, invocation))) {
      await this.#release();
      return result;
    }
    await this.#leaveUnknown(lateEnd, result.error);
    const what = `Tool '${this.#tool.name}' started and did not finish (${result.error}).`;
    return withCauseOf(result, outcomeUnknown(what));
  }

  /** Settles the key when a tool that timed out or was aborted ends after all, and tells if it could. */
  async #settleLate(work: Promise<unknown>, invocation: ToolInvocation<Context>): Promise<boolean> {
    const [late] = await Promise.allSettled([work]);
    if (late.status === 'fulfilled') await this.#complete(late.value);
    else if (isCausedByAbort(late.reason, invocation.signal)) return false;
    else if (await this.#changedNothing(late.reason, invocation)) await this.#release();
    else return false;
    this.#call.report({ type: 'gate.late_result', happened: late.status === 'fulfilled' });
    return true;
  }

  async #changedNothing(thrown: unknown, invocation: ToolInvocation<Context>): Promise<boolean> {
    if (isRunStop(thrown)) return false;
    if (isControlFlow(thrown)) return isInterrupt(thrown);
    try {
      return (await this.#tool.isHarmless?.(thrown, invocation)) === true;
    } catch {
      return false;
    }
  }

  /** Reports only once the store has been told, so that a listener finds the call in the list. */
  async #leaveUnknown(lateEnd: Promise<boolean> | undefined, error: string): Promise<void> {
    await this.#abandonWhile(lateEnd, error.slice(0, MAX_ERROR_CHARS));
    reportUnknown(this.#call, 'unfinished');
  }

  /**
   * Marks the outcome as unknown. If a later call could settle it without a person, the attempt also
   * shows that it lingers until `lateEnd`. Unless that settles the key, it lingers for one more
   * lease, since a request that was cut short may still be on its way.
   */
  async #abandonWhile(lateEnd: Promise<boolean> | undefined, error: string): Promise<void> {
    const { token } = this.#claim;
    const abandon: OnceRequest = (once) => this.#spelled(once).abandon(this.#id, token, error);
    if (!lateEnd || !(this.#tool.reconcile || this.#tool.idempotent)) return this.#settle(abandon);

    const id = lingeringId(this.#id, token);
    const { onceLeaseMs } = this.#times;
    await this.#settle(async (once) => {
      await once.claim(id, { token, args: 'null' }, onceLeaseMs);
      await abandon(once);
    });
    const stopRenewing = this.#keepRenewing((once, leaseMs) => once.renew(id, token, leaseMs));
    void lateEnd.then((isSettled) => {
      stopRenewing();
      inBackground(isSettled ? 0 : onceLeaseMs, () => {
        void this.#write((once) => once.release(id, token), RETRY_DELAYS_MS);
      });
    });
  }

  /** Shows other processes that this one is alive, until the function that it gives is called. */
  #keepRenewing(renew: (once: OnceStore, leaseMs: number) => unknown): () => void {
    const { onceLeaseMs } = this.#times;
    const schedule = (): (() => void) =>
      inBackground(Math.min(onceLeaseMs / 3, MAX_RENEWAL_INTERVAL_MS), () => {
        cancel = schedule();
        void this.#write((once) => renew(once, onceLeaseMs), []);
      });
    let cancel = schedule();
    return () => cancel();
  }

  #complete(data: unknown): Promise<void> {
    const result = toStored(data);
    const { onceTtlMs } = this.#times;
    return this.#settle((once) =>
      this.#spelled(once).complete(this.#id, this.#claim, result, onceTtlMs),
    );
  }

  #release(): Promise<void> {
    return this.#settle((once) => this.#spelled(once).release(this.#id, this.#claim.token));
  }

  #settle(request: OnceRequest): Promise<void> {
    this.#stopRenewing();
    return this.#write(request, RETRY_DELAYS_MS);
  }

  /**
   * Never rejects, and retries in the background. What the tool did stands whether or not the
   * store records it, and a key that is never settled reads as unknown.
   */
  async #write(request: OnceRequest, [delayMs, ...later]: number[]): Promise<void> {
    try {
      await this.#call.store.ask('once', request);
    } catch (error) {
      this.#call.store.reportFailure(error);
      if (delayMs) inBackground(delayMs, () => void this.#write(request, later));
    }
  }
}

/** A request that our own signal cut short may well have reached its service. */
function isCausedByAbort(thrown: unknown, signal: AbortSignal | undefined): boolean {
  return causesOf(thrown).some((cause) => {
    const name = readProperty(cause, 'name');
    return (
      name === 'AbortError' ||
      name === 'TimeoutError' ||
      (signal?.aborted && cause === signal.reason)
    );
  });
}

/** Runs `work` later, unless the process has nothing else to do. Gives a function that cancels. */
function inBackground(delayMs: number, work: () => void): () => void {
  const timer = setTimeout(work, Math.min(delayMs, MAX_TIMER_MS));
  // Browsers and edge runtimes give a number.
  timer.unref?.();
  return () => clearTimeout(timer);
}
