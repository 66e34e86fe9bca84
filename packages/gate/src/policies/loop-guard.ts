import type { ToolFailure, ToolResult } from '@agentrig/tools';
import { canonicalJson, failure } from '@agentrig/tools/internal';
import type { RepeatId } from '../store/gate-store.js';
import { digest } from '../store/ids.js';
import { type Call, type Outcome, tokenOf } from './call.js';
import { sentArgumentsOf } from './comparable-arguments.js';

/** More repeats than any run makes, and a number that every store can hold. */
const NO_LIMIT = 2 ** 31 - 1;

/**
 * Refuses a call that keeps giving the same result while nothing new happens in its scope. Each pair
 * of tool and arguments has its own count, so a cycle of several calls is caught too.
 */
export class LoopGuard<Context> {
  readonly #call: Call<Context>;
  readonly #maxRepeats: number | undefined;
  /** How the store knows this call, once it has been let through. */
  #entry: { readonly id: RepeatId; readonly token: string } | undefined;
  #sendEnd: (() => Promise<void>) | undefined;

  /** A call with no limit is never refused, but what it brings may let the others run again. */
  constructor(call: Call<Context>, maxRepeats: number | undefined) {
    this.#call = call;
    this.#maxRepeats = maxRepeats;
  }

  /** Gives a refusal if the call has reached its limit. Otherwise it counts as running. */
  async check(): Promise<ToolFailure | undefined> {
    const { invocation, store, durable } = this.#call;
    // A call that was in flight has been let through before.
    const maxRepeats = durable?.wasInFlight ? NO_LIMIT : (this.#maxRepeats ?? NO_LIMIT);
    const { toolName, turn } = invocation;
    const token = tokenOf(this.#call);
    // Arguments that cannot be compared make a call that equals no other.
    const id = this.#idOf([toolName, sentArgumentsOf(this.#call) ?? token]);

    const refusedTurns = await store.tryAsk(
      'repeats',
      (repeats) => repeats.begin(id, { token, turn: turn ?? token, maxRepeats }),
      // A `begin` that lands after its `end` would leave the call counted as running.
      () => void this.#sendEnd?.(),
    );
    if (!refusedTurns) {
      this.#entry = { id, token };
      return undefined;
    }
    const times = maxRepeats === 1 ? 'once' : `${maxRepeats} times`;
    const error = `[Loop Detected]: Tool '${toolName}' was already called ${times} with the same arguments and nothing changed, so this call did not run. Do not repeat it: use the result you have, try something else, or answer.`;
    return { ...failure('loop', error), timesIgnored: refusedTurns - 1 };
  }

  /**
   * Counts the result of a call that was let through. A call with no outcome does not count. A probe
   * that fails shows only that the tool is still down, which is nothing new.
   */
  async end(outcome: Outcome | undefined, isProbe = false): Promise<void> {
    if (!this.#entry) return;
    const { id, token } = this.#entry;
    const result = outcome && digestOf(outcome.result);
    const hasStarted = outcome?.started === true || this.#call.durable?.wasInFlight === true;
    const hasRun = hasStarted && (outcome?.result.success === true || !isProbe);
    this.#sendEnd = () =>
      this.#call.store.tryAsk('repeats', (repeats) => repeats.end(id, token, result, hasRun));
    await this.#sendEnd();
  }

  /** Adds to an open circuit's refusal in how many turns the model has ignored it. */
  async countRefusal(circuitOpen: ToolFailure): Promise<ToolFailure> {
    if (!this.#maxRepeats) return circuitOpen;
    let refusedTurns = await this.#beginOutage(1);
    // After progress the count has started again, and this refusal is its first.
    if (refusedTurns === 0) refusedTurns = await this.#beginOutage(1);
    return refusedTurns ? { ...circuitOpen, timesIgnored: refusedTurns - 1 } : circuitOpen;
  }

  /** The circuit has opened, so the refusals of an earlier outage no longer count. */
  async resetRefusals(): Promise<void> {
    if (this.#maxRepeats) await this.#beginOutage(NO_LIMIT);
  }

  /**
   * An outage has one history, whatever the calls' arguments are. A call that is let into it ends at
   * once with a result of its own, which clears the refused turns and fills a limit of one.
   */
  async #beginOutage(maxRepeats: number): Promise<number | undefined> {
    const { invocation, store } = this.#call;
    const id = this.#idOf([invocation.toolName]);
    const token = crypto.randomUUID();
    return store.tryAsk('repeats', async (repeats) => {
      const turn = invocation.turn ?? token;
      const refusedTurns = await repeats.begin(id, { token, turn, maxRepeats });
      if (!refusedTurns) await repeats.end(id, token, token, false);
      return refusedTurns;
    });
  }

  #idOf(call: readonly unknown[]): RepeatId {
    const { tenant, scope } = this.#call.invocation;
    const id = { tenant, scope, call: digest(canonicalJson(call)) };
    return this.#call.durable ? { ...id, isDurable: true } : id;
  }
}

function digestOf(result: ToolResult): string | undefined {
  if (result.success) return digest(canonicalJson(result.data));
  // These pass with time, and counting them would bar the call when it can at last run.
  if (result.reason === 'circuit-open' || result.reason === 'store-unavailable') return undefined;
  // An unknown outcome is worded one way when it arises and another from then on.
  return result.reason === 'outcome-unknown' ? result.reason : `!${digest(result.error)}`;
}
