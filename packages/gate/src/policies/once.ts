// The `once` policy: a call's business key, and the sharing of one run among equal calls in this
// process. `once-key.ts` holds a key against other processes.

import { describeValue } from '@agentrig/internal/arguments';
import type { ToolFailure, ToolInvocation, ToolResult } from '@agentrig/tools';
import {
  canonicalJson,
  failure,
  failureFrom,
  reworded,
  untilAborted,
} from '@agentrig/tools/internal';
import { onceText } from '../store/ids.js';
import type { GatedTool } from '../tool-policies.js';
import type { Call, Outcome } from './call.js';
import { comparableArguments } from './comparable-arguments.js';
import { checkKeeping } from './kept-keys.js';
import { normalKey } from './key-spellings.js';
import { repeatOf, toStored } from './once-answers.js';
import { OnceKey, type OnceSettings } from './once-key.js';
import { reportUnknown } from './unknown-outcome.js';

/** A gate's running `once` calls. Each ends in a result to share, or in none if nothing ran. */
export type Flights = Map<string, Promise<ToolResult | undefined>>;

interface OnceState extends OnceSettings {
  readonly flights: Flights;
  readonly isStrict: boolean;
}

/** A call either has its `answer`, or goes on with a `key` to claim. */
interface OnceCheck<Context> {
  readonly answer?: ToolResult | undefined;
  readonly key?: OnceKey<Context>;
  /** Whether it first waited for an equal call, which ended with no result to share. */
  readonly hasWaited?: boolean;
}

/** One call's way through the `once` policy. */
export class Once<Context> {
  readonly #call: Call<Context>;
  readonly #tool: GatedTool<Context>;
  readonly #gate: OnceState;
  /** Set while equal calls wait for this one. */
  #endFlight: ((shared: ToolResult | undefined) => void) | undefined;

  constructor(call: Call<Context>, tool: GatedTool<Context>, gate: OnceState) {
    this.#call = call;
    this.#tool = tool;
    this.#gate = gate;
  }

  /** Finds the call's key, and answers the call if an equal one is running or has run. */
  async check(args: unknown): Promise<OnceCheck<Context>> {
    const tool = this.#tool;
    const { invocation, durable } = this.#call;
    const unkept = durable && checkKeeping(this.#call, this.#gate);
    // A call that may have run must not be told that it did not.
    if (unkept && !durable.wasInFlight) return { answer: unkept };
    const text = durable?.earlierStart?.claim?.key ?? (await businessKey(tool, args, invocation));
    if (typeof text !== 'string') return { answer: text };
    const id = { toolName: tool.name, tenant: invocation.tenant, key: text };
    const comparable = comparableArguments(args, this.#call);
    const isComparable = comparable !== undefined;
    const json = canonicalJson(isComparable ? comparable : args);
    const key = new OnceKey(this.#call, tool, id, { value: args, json, isComparable }, this.#gate);
    if (durable) await key.keepFor(durable);

    const { flights } = this.#gate;
    const flightId = isComparable ? onceText(id) + json : crypto.randomUUID();
    const hasWaited = flights.has(flightId);
    while (flights.has(flightId)) {
      const shared = await untilAborted(flights.get(flightId), invocation.signal);
      if (shared?.success) return { answer: repeatOf(toStored(shared.data)) };
      // A call that is made again may have to pause where another is told of an unknown outcome.
      const isMadeAgain = durable?.isResumed || durable?.wasInFlight;
      if (!shared || isMadeAgain) continue;
      if (shared.reason === 'outcome-unknown') reportUnknown(this.#call, 'earlier_call');
      return { answer: reworded(shared, shared.error) };
    }
    // Nothing may be awaited between the loop and this line, or two equal calls would both lead.
    this.#startFlight(flightId);

    // A repeat is neither sent for approval nor journaled as started. Otherwise the claim finds it.
    const looksFirst = tool.approvers ?? tool.approvalRules ?? durable;
    const answer = looksFirst && (await key.lookUp());
    return answer ? { answer } : { key, hasWaited };
  }

  /** Passes the result on to equal calls. After a denial or an abort they try for themselves. */
  end(outcome: Outcome | undefined): void {
    const reason = outcome?.result.reason;
    const isShared =
      outcome?.started || reason === 'store-unavailable' || reason === 'outcome-unknown';
    this.#endFlight?.(isShared ? outcome?.result : undefined);
  }

  #startFlight(flightId: string): void {
    const { flights } = this.#gate;
    const flight = new Promise<ToolResult | undefined>((resolve) => {
      this.#endFlight = (shared) => {
        flights.delete(flightId);
        resolve(shared);
      };
    });
    flights.set(flightId, flight);
  }
}

/** Asks the tool's `once` for this call's key. */
async function businessKey<Context>(
  tool: GatedTool<Context>,
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<string | ToolFailure> {
  const refusal = `[Invalid Key]: Tool '${tool.name}' did not run, because its once key`;
  try {
    const key = await untilAborted(tool.once?.(args, invocation), invocation.signal);
    const expectation = `must be a number or non-empty text, got ${describeValue(key)}.`;
    const text = keyText(key);
    return text && normalKey(text) ? text : failure('invalid-key', `${refusal} ${expectation}`);
  } catch (thrown) {
    const failed = failureFrom('invalid-key', thrown, invocation.signal);
    return reworded(failed, `${refusal} could not be made: ${failed.error}`);
  }
}

/** The key as text, unless it is of a kind that unrelated calls would share. */
export function keyText(key: unknown): string | undefined {
  if (typeof key === 'string') return key.trim() === '' ? undefined : key;
  return typeof key === 'bigint' || Number.isFinite(key) ? String(key) : undefined;
}
