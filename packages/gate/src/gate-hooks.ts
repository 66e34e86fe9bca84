import type { CallOptions, RawToolCall, ToolResult } from '@agentrig/tools';
import type { GateOptions } from './gate-options.js';

/** How a rig takes part in its gate. The rig supplies each call's scope and context. */
export interface GateHooks<Context = unknown> {
  /** The rig's option: a promise that cannot be kept is a reason to refuse the call. */
  readonly isStrict?: boolean | undefined;
  /** The id of the run that the calling code is part of. A `once` key is stored with it. */
  currentRunId?(): string | undefined;
  /** Stands for the replay that the calling code is part of, which has a store of its own. */
  currentReplay?(): object | undefined;
  /** Receives the name of each tool that is registered or guarded, and whether it brings a policy. */
  onTool(name: string, hasPolicy?: boolean): void;
  /** Wraps every call. `next` runs the gate's pipeline, and is skipped if the result is known. */
  aroundCall(
    toolCall: RawToolCall & { readonly name: string },
    options: CallOptions<Context>,
    next: (options: CallOptions<Context>, durable?: DurableCall) => Promise<ToolResult>,
  ): Promise<ToolResult>;
}

/** Plain JSON that a durable run keeps for one scope. A change is committed with the run's next write. */
export interface RunState {
  /** Gives `undefined` if no attempt of the run has set it. */
  get(key: string): unknown;
  /** The value must not be changed afterwards. */
  set(key: string, value: unknown): void;
}

/** How a tool was started. It is plain JSON, which the journal keeps whole and gives back. */
export interface DurableStart {
  /** Whether the tool may run again. */
  readonly idempotent: boolean;
  /** Whether it runs under a `once` key. */
  readonly once: boolean;
  /** That key and a digest of the arguments, since code that has changed might give others. */
  readonly claim?: { readonly key: string; readonly argsDigest: string } | undefined;
}

/**
 * What the journal of a durable run knows of one call, and does for it. Whatever a method throws
 * stops the run, and passes through the gate unchanged.
 */
export interface DurableCall {
  /** Stands for the run in the gate's store, which keeps the `once` keys that the run depends on. */
  readonly runKey: string;
  /** Tells this call from every other of its run, also from an equal one. Each attempt gives the same. */
  readonly callKey: string;
  /** Present if no other run can name the call's scope, whose counts then need no shared store. */
  readonly scopeState?: RunState | undefined;
  /** An earlier attempt of the run may have made this call. */
  readonly isResumed: boolean;
  /** An earlier attempt committed the tool's start, and nobody knows how it ended. */
  readonly wasInFlight: boolean;
  /** With `wasInFlight`, what `beforeStart` was last given. */
  readonly earlierStart?: DurableStart | undefined;
  /** A person has been asked about this call, so their decision holds whatever the policy says now. */
  readonly wasSentForApproval?: boolean | undefined;
  /** False inside a tool that could not be entered again. Default: `true`. */
  readonly canPause?: boolean | undefined;
  /** Commits the tool's start. It comes before a `once` key is claimed and before the tool runs. */
  beforeStart(start: DurableStart): Promise<void>;
  /** Throws unless this process may still act for the run. It is the last thing before the tool runs. */
  confirmOwner(): Promise<void>;
  /** A person's decision on this call with these checked arguments. Without one, the run pauses. */
  decisionOn(args: unknown): { readonly approved: boolean; readonly reason?: string | undefined };
  /** Pauses the run until `resolveOnce` settles the key. */
  pauseUntilResolved(once: { readonly key: string; readonly args: unknown }): never;
  /** Stops the run as a failed write to the journal does, because the gate's store has failed. */
  stopForStore(cause: unknown): never;
}

/** Registered, so that the ESM and CommonJS builds agree on it. */
const HOOKS = /* @__PURE__ */ Symbol.for('agentrig.gate-hooks.v1');

interface HookedOptions<Context> extends GateOptions<Context> {
  readonly [HOOKS]?: GateHooks<Context>;
}

/**
 * Adds hooks to a gate's options, under a key that is not part of the public API.
 *
 * @example
 * const gate = new AgenticGate(withGateHooks({ maxRepeats: 3 }, { onTool, aroundCall }));
 */
export function withGateHooks<Context>(
  options: GateOptions<Context>,
  hooks: GateHooks<Context>,
): GateOptions<Context> {
  const hooked: HookedOptions<Context> = { ...options, [HOOKS]: hooks };
  return hooked;
}

export function hooksOf<Context>(options: HookedOptions<Context>): GateHooks<Context> | undefined {
  return options[HOOKS];
}
