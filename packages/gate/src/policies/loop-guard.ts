import type { ToolFailure, ToolResult } from '@agentrig/tools';
import { canonicalJson, failure } from '@agentrig/tools/internal';
import type { RepeatId } from '../store/gate-store.js';
import { digest } from '../store/ids.js';
import type { Call, Outcome } from './call.js';

/**
 * Refuses a call that keeps giving the same result. Each pair of tool and arguments has its own
 * count, so a cycle of several calls is caught too.
 */
export class LoopGuard<Context> {
  readonly #call: Call<Context>;
  readonly #maxRepeats: number;
  /** How the store knows this call, once it has been let through. */
  #entry: { readonly id: RepeatId; readonly token: string } | undefined;
  #sendEnd: (() => Promise<void>) | undefined;

  constructor(call: Call<Context>, maxRepeats: number) {
    this.#call = call;
    this.#maxRepeats = maxRepeats;
  }

  /** Gives a refusal if the call has reached its limit. Otherwise it counts as running. */
  async check(): Promise<ToolFailure | undefined> {
    const maxRepeats = this.#maxRepeats;
    const { toolCall, invocation, store } = this.#call;
    const { toolName, tenant, scope, turn } = invocation;
    const call = digest(canonicalJson([toolName, parsedIfJson(toolCall.arguments) ?? {}]));
    const id = { tenant, scope, call };
    const token = crypto.randomUUID();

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

  /** Counts the result of a call that was let through. A call with no outcome does not count. */
  async end(outcome: Outcome | undefined): Promise<void> {
    if (!this.#entry) return;
    const { id, token } = this.#entry;
    const result = outcome && digestOf(outcome.result);
    this.#sendEnd = () =>
      this.#call.store.tryAsk('repeats', (repeats) => repeats.end(id, token, result));
    await this.#sendEnd();
  }
}

function digestOf(result: ToolResult): string | undefined {
  if (result.success) return digest(canonicalJson(result.data));
  // These pass with time, and counting them would bar the call when it can at last run.
  if (result.reason === 'circuit-open' || result.reason === 'store-unavailable') return undefined;
  // An unknown outcome is worded one way when it arises and another from then on.
  return result.reason === 'outcome-unknown' ? result.reason : `!${digest(result.error)}`;
}

function parsedIfJson(raw: unknown): unknown {
  try {
    return typeof raw === 'string' ? JSON.parse(raw) : raw;
  } catch {
    return raw;
  }
}
