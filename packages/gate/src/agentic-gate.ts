import { mustBe } from '@agentrig/internal/arguments';
import { newWarnOnce } from '@agentrig/internal/console-warnings';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import {
  type Provider,
  type ToolSpecOptions,
  type ToolSpecs,
  toolSpecs,
} from '@agentrig/providers';
import type {
  AnyTool,
  CallOptions,
  CallOptionsParameter,
  RawToolCall,
  ToolInvocation,
  ToolResult,
  ToolSchema,
} from '@agentrig/tools';
import { addTool, invocationOf } from '@agentrig/tools/internal';
import { copyPlainData } from './copy-plain-data.js';
import { SEND_EVENT } from './gate-events.js';
import { type DurableCall, type GateHooks, hooksOf } from './gate-hooks.js';
import { type GateOptions, readSettings } from './gate-options.js';
import { gatedCallIn } from './gated-call.js';
import { type GateState, runCall } from './pipeline.js';
import { Bursts } from './policies/breaker.js';
import { keyText } from './policies/once.js';
import type { OnceOutcome } from './policies/once-outcome.js';
import { listUnresolved, resolveOnce, type UnresolvedCall } from './policies/unresolved.js';
import { DECLARE_TOOLS, PolicyNames } from './policy-names.js';
import { GATE_STORE } from './run-keys.js';
import type { GateStore } from './store/gate-store.js';
import { askStore, forgetScopeIn } from './store/store-session.js';
import {
  combinePolicies,
  type GatedTool,
  type GuardedTool,
  hasPolicy,
  readPoliciesByName,
  repeatLimitOf,
  type ToolDefinition,
  type ToolOrigin,
  type ToolPolicies,
} from './tool-policies.js';
import { runTrial, sandboxOf, TRIAL } from './trial.js';

/** How a gated call ended. */
export type GateResult<Data = unknown> = ToolResult<Data>;

type NamedCall = RawToolCall & {
  /** The name under which the tool is registered. */
  readonly name: string;
};

/**
 * Stands between a model and its tools. A call that fails or is refused resolves to a result. It
 * rejects only if the caller aborts, a framework interrupts it, a durable run stops, or the call's
 * options are invalid. The API, the hooks and their error strings follow the `agentic-gate` package.
 *
 * @example
 * const gate = new AgenticGate({ maxRepeats: 3 }).registerTool({
 *   name: 'refund',
 *   schema: z.object({ orderId: z.string(), amount: z.number() }),
 *   once: ({ orderId }) => orderId,
 *   execute: (args, { uniqueKey }) => payments.refund(args, { idempotencyKey: uniqueKey }),
 * });
 * await gate.interceptAndExecute('refund', { orderId: 'A1', amount: 25 }, { scope: 'ticket-42' });
 */
export class AgenticGate<Context = unknown> {
  /** The option of the same name. */
  readonly maxResultChars: number | undefined;
  readonly #state: GateState<Context>;
  readonly #hooks: GateHooks<Context> | undefined;
  readonly #definitions = new Map<string, AnyTool<Context>>();
  readonly #policies: Map<string, ToolPolicies<unknown, Context>>;
  readonly #policyNames: PolicyNames;

  constructor(options: GateOptions<Context> = {}) {
    const settings = readSettings(options);
    const bursts = new Bursts(settings.maxBurst);
    this.#policies = readPoliciesByName(options.tools);
    const guardsLoops = [options, ...this.#policies.values()].some(repeatLimitOf);
    this.#hooks = hooksOf(options);
    this.#state = {
      ...settings,
      options,
      tools: new Map(),
      bursts,
      flights: new Map(),
      isStrict: this.#hooks?.isStrict === true,
      currentRunId: () => this.#hooks?.currentRunId?.(),
      warnOnce: newWarnOnce(),
      guardsLoops,
    };
    this.#policyNames = new PolicyNames(this.#policies.keys());
    this.maxResultChars = options.maxResultChars;
    Object.assign(
      this,
      SEND_EVENT.with((event) => emit(options.onEvent, event)),
    );
    // A rig has its own check of the policies' names.
    if (this.#hooks) Object.assign(this, KNOWS_CALLER.with(true), GATE_STORE.with(settings.store));
    else
      Object.assign(
        this,
        DECLARE_TOOLS.with((names) => this.#policyNames.declare(names)),
      );
  }

  /** Adds a tool, with its policies. Throws if it is unusable or its name is taken. */
  registerTool<const S extends ToolSchema>(tool: ToolDefinition<S, unknown, Context>): this {
    checkToolName(tool);
    const gated = this.#withPolicies(tool, 'registered');
    addTool(this.#definitions, tool, this.#state.options.regExp);
    this.#state.tools.set(tool.name, gated);
    this.#hooks?.onTool(tool.name, hasPolicy(tool));
    return this;
  }

  /** The value of a request's `tools` field, in the provider's dialect. */
  specs<P extends Provider>(provider: P, options?: ToolSpecOptions): ToolSpecs<P> {
    return toolSpecs(provider, this.#definitions.values(), options);
  }

  /**
   * Runs a registered tool. The arguments are an object or JSON text. Plain objects and arrays in
   * them are copied, so the caller may reuse them. Calls without a `scope` share one.
   */
  interceptAndExecute(
    name: string,
    rawArguments?: unknown,
    ...options: CallOptionsParameter<Context>
  ): Promise<ToolResult>;
  interceptAndExecute(
    name: string,
    rawArguments?: unknown,
    options?: CallOptions<Context>,
  ): Promise<ToolResult> {
    return this.#run(name, { arguments: rawArguments }, options);
  }

  /** As `interceptAndExecute`, for a call from `extractToolCalls`, which may be marked as cut off. */
  execute(toolCall: NamedCall, ...options: CallOptionsParameter<Context>): Promise<ToolResult>;
  execute(toolCall: NamedCall, options?: CallOptions<Context>): Promise<ToolResult> {
    return this.#run(toolCall.name, toolCall, options);
  }

  /**
   * Runs one call of a tool that is not registered, such as a framework's own, under the policies
   * and the state that belong to its name.
   *
   * @example
   * await gate.guard({ name: 'refund', execute: () => handler(request) }, { arguments: args });
   */
  guard<Data>(
    tool: GuardedTool<Data, Context>,
    toolCall: RawToolCall,
    ...options: CallOptionsParameter<Context>
  ): Promise<ToolResult<Data>>;
  async guard(
    tool: GuardedTool<unknown, Context>,
    toolCall: RawToolCall,
    options?: CallOptions<Context>,
  ): Promise<ToolResult> {
    checkToolName(tool);
    this.#hooks?.onTool(tool.name, hasPolicy(tool));
    const warning = this.#policyNames.warningFor(tool.name);
    if (warning) this.#state.warnOnce(warning);
    return this.#run(tool.name, toolCall, options, tool);
  }

  /**
   * Inside a framework's own tool, returns the current call's `context`, `tenant` and `uniqueKey`.
   * Pass it the tool's second parameter. Outside a durable run, a call without a `once` key gets a
   * new `uniqueKey`. Throws if the call did not come through a gate, so that a payment never goes
   * out without its key.
   *
   * @example
   * const refund = tool({
   *   inputSchema,
   *   execute: (args, options) =>
   *     payments.refund(args, { idempotencyKey: gate.invocationOf(options).uniqueKey }),
   * });
   */
  invocationOf(frameworkOptions: object | undefined): ToolInvocation<Context> & {
    /** A UUID to send as a service's `Idempotency-Key`. Here it is never absent. */
    readonly uniqueKey: string;
  } {
    const call = gatedCallIn(frameworkOptions);
    // The gate's context is the one that its tools were written for.
    return { ...call, context: call.context as Context };
  }

  /**
   * Finds typos: returns the names in the `tools` option that match no tool that was registered,
   * guarded or listed in `otherToolNames`.
   */
  unmatchedPolicies(otherToolNames: Iterable<string> = []): string[] {
    const others = new Set(otherToolNames);
    return this.#policyNames.unmatched.filter((name) => !others.has(name));
  }

  /** Closes a tool's circuit for one scope and tenant or, if neither is given, for all. */
  async resetCircuit(
    name: string,
    owner: Pick<CallOptions, 'scope' | 'tenant'> = {},
  ): Promise<void> {
    checkCaller(owner);
    const { scope, tenant } = owner;
    const isForAll = scope === undefined && tenant === undefined;
    await askStore(this.#store, 'circuits', (circuits) =>
      circuits.reset(name, isForAll ? undefined : { scope, tenant }),
    );
  }

  /**
   * Frees the memory of a finished conversation's circuits and loop counts. Pass the `tenant` that
   * its calls had. On a shared store this does nothing, since the entries expire. It never touches
   * `once` keys. A failure of the store is reported as `gate.store_failed` with an empty
   * `toolName`.
   *
   * @example
   * gate.forgetScope('ticket-42', { tenant: 'acme' });
   */
  forgetScope(scope: string, owner: Pick<CallOptions, 'tenant'> = {}): void {
    if (typeof scope !== 'string') throw mustBe('scope', 'a string', scope);
    checkCaller(owner);
    const { tenant } = owner;
    forgetScopeIn(this.#store, { scope, tenant }).catch((thrown) => {
      const error = describeThrown(thrown);
      emit(this.#state.options.onEvent, {
        type: 'gate.store_failed',
        error,
        toolName: '',
        scope,
        tenant,
      });
    });
  }

  /** The `once` calls whose outcome is unknown, oldest first. Each blocks its key until resolved. */
  listUnresolved(): Promise<UnresolvedCall[]> {
    return listUnresolved(this.#store);
  }

  /**
   * Records whether an unresolved call happened. If it did, later calls get its `result`; if not,
   * the tool may run again. A call that timed out may still be in progress, so report that it did
   * not happen only when it can no longer succeed.
   *
   * Returns `false` and changes nothing if the key is not unresolved for that `tenant`. Pass the
   * `startedAt` from `listUnresolved` to also get `false` if the key has run again since.
   *
   * @example
   * await gate.resolveOnce('refund', 'A1', { happened: true, result: { refundId: 're_1' } });
   */
  async resolveOnce(
    name: string,
    key: string | number | bigint,
    outcome: OnceOutcome,
    attempt: Partial<Pick<UnresolvedCall, 'tenant' | 'startedAt'>> = {},
  ): Promise<boolean> {
    checkCaller(attempt);
    const { tenant, startedAt } = attempt;
    const text = keyText(key);
    if (text === undefined) throw mustBe('key', 'a number or non-empty text', key);
    const id = { toolName: name, tenant, key: text, startedAt };
    return resolveOnce(this.#store, id, outcome, this.#state.onceTtlMs);
  }

  /** A replayed program that settles a key or closes a circuit must leave the real ones alone. */
  get #store(): GateStore {
    const replay = this.#hooks?.currentReplay?.();
    return (replay ? sandboxOf(replay, this.#state.maxBurst) : this.#state).store;
  }

  #withPolicies(tool: GuardedTool<unknown, Context>, origin: ToolOrigin): GatedTool<Context> {
    const { regExp } = this.#state.options;
    const gated = combinePolicies(tool, this.#policies.get(tool.name), origin, regExp);
    this.#policyNames.match(tool.name);
    if (repeatLimitOf(gated)) this.#state.guardsLoops = true;
    return gated;
  }

  /** Runs a call of the `guarded` tool or, without one, of the tool registered under `name`. */
  #run(
    name: string,
    { id, arguments: raw, malformed }: RawToolCall,
    options: CallOptions<Context> = {},
    guarded?: GuardedTool<unknown, Context>,
  ): Promise<ToolResult> {
    // The pipeline reads the arguments later, when the caller may have reused them for another call.
    const toolCall = { name, id, arguments: copyPlainData(raw), ...(malformed && { malformed }) };
    const next = async (
      caller: CallOptions<Context>,
      durable?: DurableCall,
    ): Promise<ToolResult> => {
      const tool = guarded ? this.#withPolicies(guarded, 'guarded') : this.#state.tools.get(name);
      checkCaller(caller);
      const invocation = invocationOf(name, id, caller);
      const trial = TRIAL.readFrom(caller);
      if (trial) return await runTrial(this.#state, tool, toolCall, invocation, trial);
      return await runCall(this.#state, tool, toolCall, invocation, durable);
    };
    return this.#hooks?.aroundCall(toolCall, options, next) ?? next(options);
  }
}

function checkToolName(tool: { readonly name: string }): void {
  if (typeof tool?.name !== 'string') throw mustBe("A tool's name", 'a string', tool?.name);
}

/** Throws if the caller has aborted, or is named by anything but text: 42 and "42" would differ. */
function checkCaller(caller: CallOptions): void {
  if (typeof caller !== 'object' || caller === null) throw mustBe('options', 'an object', caller);
  const { scope, tenant, signal } = caller;
  if (scope !== undefined && typeof scope !== 'string') throw mustBe('scope', 'a string', scope);
  if (tenant !== undefined && typeof tenant !== 'string')
    throw mustBe('tenant', 'a string', tenant);
  signal?.throwIfAborted();
}
