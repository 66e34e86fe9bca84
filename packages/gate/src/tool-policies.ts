import {
  checkCount,
  checkDuration,
  checkFunction,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import { defineMark } from '@agentrig/internal/mark';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { Tool, ToolArguments, ToolInvocation, ToolSchema } from '@agentrig/tools';
import type { OnceOutcome } from './policies/once-outcome.js';

const CALLBACKS = ['validate', 'approve', 'once', 'isHarmless', 'reconcile'] as const;
const POLICIES = [...CALLBACKS, 'needsApproval', 'idempotent', 'timeoutMs', 'maxRepeats'];

/** On a tool that a binding gives to `guard`: its call's arguments before the framework's schema. */
export const SENT_ARGUMENTS = /* @__PURE__ */ defineMark<unknown>('gate.sent-arguments');

type Awaitable<Value> = Value | PromiseLike<Value>;

/** An approver's answer. Anything but `true` or `{ approved: true }` denies. */
export type ApprovalDecision =
  | boolean
  | {
      /** Whether the call may run. */
      readonly approved: boolean;
      /** What the model is told with a denial. */
      readonly reason?: string | undefined;
    };

/** A method's type, so that its parameters are compared as loosely as those of `execute`. */
type Callback<Input, Context, Result> = {
  method(input: Input, call: ToolInvocation<Context>): Result;
}['method'];

/** How a gate guards one tool. */
export interface ToolPolicies<Args = Record<string, unknown>, Context = unknown> {
  /** Checks what a schema cannot. Rejects by throwing or by returning `false`. */
  readonly validate?: Callback<Args, Context, unknown> | undefined;
  /** Decides whether the call may run. If it throws, the call is denied. */
  readonly approve?: Callback<Args, Context, Awaitable<ApprovalDecision>> | undefined;
  /**
   * Whether a person must approve the call. A durable run pauses for the decision, after `validate`
   * and `approve` have passed. A function skips the approval only by returning `false`, and denies
   * the call if it throws.
   *
   * The call is denied, with a warning, where the run cannot pause: outside a durable run, or
   * inside another tool unless that tool is `idempotent` and has no `once`.
   */
  readonly needsApproval?: boolean | Callback<Args, Context, Awaitable<boolean>> | undefined;
  /**
   * Returns the business key, such as an order's id. The tool runs at most once for each key and
   * tenant, across scopes. For a key with several parts, return `JSON.stringify([a, b])`.
   *
   * - Simultaneous calls share one execution. A later call passes `validate`, needs no approval,
   *   and gets the stored result, as JSON would return it, with `repeated: true`.
   * - The same key with other arguments is refused, so keep free text and generated defaults out of
   *   the schema. An argument with `#private` fields needs a `toJSON` to be compared.
   * - Keys are equal if they differ only in invisible characters, the kind of space or hyphen,
   *   full-width ASCII, Unicode normalization, or white space at either end or around `: | / , "`.
   * - Letter case matters. To ignore it, change the case in the schema, as with
   *   `z.string().toUpperCase()`, so that the arguments are equal too.
   * - LangGraph's `interrupt()` frees the key, so interrupt before the side effect.
   */
  readonly once?: Callback<Args, Context, Awaitable<string | number | bigint>> | undefined;
  /**
   * Returns `true` if this error of a `once` tool proves that nothing happened, so that the tool
   * may run again. An error that only reports the timeout or the abort never counts as harmless.
   */
  readonly isHarmless?: Callback<unknown, Context, Awaitable<boolean>> | undefined;
  /**
   * Finds out whether an earlier `once` call with an unknown outcome took effect. The gate calls it
   * when an equal call finds the key blocked, and never while the earlier call may still be
   * running: it first waits for `onceLeaseMs` after a crash, a timeout or an abort.
   *
   * The key stays blocked if this returns `undefined`, throws, or takes longer than the tool's
   * `timeoutMs` (10 seconds if the tool has none).
   */
  readonly reconcile?: Callback<Args, Context, Awaitable<OnceOutcome | undefined>> | undefined;
  /**
   * Lets a durable run repeat a call that was in flight at a crash, without checking or approving
   * it again. With `once`, the call is repeated only where the run would otherwise pause. Default:
   * `false`.
   */
  readonly idempotent?: boolean | undefined;
  /**
   * How long `execute` may take before `call.signal` aborts. It does not cover `validate`,
   * `approve` or `needsApproval`, which only the caller's signal can stop. Default: no limit.
   */
  readonly timeoutMs?: number | undefined;
  /** Overrides the gate's `maxRepeats`. Set 0, for no limit, on tools that poll or sleep. */
  readonly maxRepeats?: number | undefined;
}

/** What `registerTool` takes: a tool and its policies. */
export interface ToolDefinition<
  S extends ToolSchema = ToolSchema,
  Data = unknown,
  Context = unknown,
> extends Tool<S, Data, Context>,
    ToolPolicies<ToolArguments<S>, Context> {}

/** What `guard` takes: a tool that belongs to a framework, which may have checked its arguments. */
export interface GuardedTool<Data = unknown, Context = unknown>
  extends ToolPolicies<unknown, Context> {
  /** The tool's name, which selects its policies, circuits and `once` keys. */
  readonly name: string;
  /** Without one, the arguments are passed on as they are. */
  readonly schema?: ToolSchema | undefined;
  /** Converts arguments where nothing is lost, such as `"42"` for a number. Default: `false`. */
  readonly align?: boolean | undefined;
  /** Runs a JSON Schema's patterns. Default: the gate's. */
  readonly regExp?: Tool['regExp'];
  /** Runs the call, if every policy lets it through. */
  execute(args: unknown, call: ToolInvocation<Context>): Awaitable<Data>;
}

/** Policies by tool name. */
export type PoliciesByName<Context> = Readonly<Record<string, NamedPolicies<Context>>>;

/** A name carries no type, so each argument is `unknown` unless you annotate `args`. */
interface NamedPolicies<Context>
  extends Omit<
    ToolPolicies<unknown, Context>,
    'validate' | 'approve' | 'needsApproval' | 'once' | 'reconcile'
  > {
  /** Checks what a schema cannot. Rejects by throwing or by returning `false`. */
  readonly validate?: Policy<Context, unknown> | undefined;
  /** Decides whether the call may run. If it throws, the call is denied. */
  readonly approve?: Policy<Context, Awaitable<ApprovalDecision>> | undefined;
  /** Whether a person must approve the call. A durable run pauses; elsewhere the call is denied. */
  readonly needsApproval?: boolean | Policy<Context, Awaitable<boolean>> | undefined;
  /** The business key. A call whose key is not a number or non-empty text is refused. */
  readonly once?: Policy<Context, unknown> | undefined;
  /** Finds out whether a `once` call whose outcome is unknown took effect, or gives `undefined`. */
  readonly reconcile?: Policy<Context, Awaitable<OnceOutcome | undefined>> | undefined;
}

type Policy<Context, Result> =
  | ((args: Record<string, unknown>, call: ToolInvocation<Context>) => Result)
  | AnnotatedPolicy<Context, Result>;

/**
 * Admits any annotation of `args`, also an interface, which no `Record` is related to. With two
 * unlike signatures it is passed over when TypeScript infers parameters that have no annotation.
 */
interface AnnotatedPolicy<Context, Result> {
  (args: never, call: ToolInvocation<Context>): Result;
  <Args extends never>(args: Args, call: ToolInvocation<Context>): Result;
}

type Policies<Context> = ToolPolicies<unknown, Context>;
export type Validator<Context> = NonNullable<Policies<Context>['validate']>;
export type Approver<Context> = NonNullable<Policies<Context>['approve']>;
export type ApprovalRule<Context> = Callback<unknown, Context, Awaitable<boolean>>;

/** Whether a tool was given to `registerTool` or to `guard`. */
export type ToolOrigin = 'registered' | 'guarded';

/** A tool as the pipeline sees it, with its own policies and those given for its name. */
export interface GatedTool<Context>
  extends Omit<GuardedTool<unknown, Context>, 'validate' | 'approve' | 'needsApproval'> {
  readonly refusesSkips: boolean;
  readonly sentArguments: unknown;
  /** Each list is absent if it would be empty. */
  readonly validators: readonly Validator<Context>[] | undefined;
  readonly approvers: readonly Approver<Context>[] | undefined;
  readonly approvalRules: readonly ApprovalRule<Context>[] | undefined;
}

/** Both `validate`s, `approve`s and `needsApproval`s apply. Otherwise the policy by name wins. */
export function combinePolicies<Context>(
  tool: GuardedTool<unknown, Context>,
  named: Policies<Context> | undefined,
  origin: ToolOrigin,
  defaultRegExp: Tool['regExp'],
): GatedTool<Context> {
  if (typeof tool.execute !== 'function') {
    throw mustBe(`The execute of tool '${tool.name}'`, 'a function', tool.execute);
  }
  checkPolicies(tool.name, tool);
  const sources = named ? [named, tool] : [tool];
  const validators = sources.flatMap((source) => source.validate?.bind(source) ?? []);
  const approvers = sources.flatMap((source) => source.approve?.bind(source) ?? []);
  const approvalRules = sources.flatMap(approvalRuleOf);
  const once = named?.once?.bind(named) ?? tool.once?.bind(tool);
  const reconcile = named?.reconcile?.bind(named) ?? tool.reconcile?.bind(tool);
  if (reconcile && !once) {
    throw invalidArgument(
      `Tool '${tool.name}' has reconcile without once, so reconcile would never be called.`,
    );
  }
  return {
    name: tool.name,
    schema: tool.schema,
    align: tool.align,
    regExp: tool.regExp ?? defaultRegExp,
    // A framework checks the raw arguments again inside `execute`, too late to free a `once` key.
    refusesSkips: origin === 'guarded',
    sentArguments: SENT_ARGUMENTS.readFrom(tool),
    execute: tool.execute.bind(tool),
    validators: validators.length > 0 ? validators : undefined,
    approvers: approvers.length > 0 ? approvers : undefined,
    approvalRules: approvalRules.length > 0 ? approvalRules : undefined,
    once,
    reconcile,
    idempotent: named?.idempotent ?? tool.idempotent,
    isHarmless: named?.isHarmless?.bind(named) ?? tool.isHarmless?.bind(tool),
    timeoutMs: named?.timeoutMs ?? tool.timeoutMs,
    maxRepeats: named?.maxRepeats ?? tool.maxRepeats,
  };
}

function approvalRuleOf<Context>(policies: Policies<Context>): ApprovalRule<Context> | [] {
  const { needsApproval } = policies;
  if (!needsApproval) return [];
  return needsApproval === true ? () => true : needsApproval.bind(policies);
}

/** Whether the tool itself says when it may run. */
export function hasPolicy<Context>(tool: Policies<Context>): boolean {
  return Boolean(tool.validate ?? tool.approve ?? tool.once ?? tool.needsApproval);
}

/** The `maxRepeats`, unless it sets no limit. */
export function repeatLimitOf({
  maxRepeats,
}: Pick<ToolPolicies, 'maxRepeats'>): number | undefined {
  return maxRepeats && Number.isFinite(maxRepeats) ? maxRepeats : undefined;
}

/** Checks the `tools` option. It becomes a Map, since a tool may be named `constructor`. */
export function readPoliciesByName<Context>(
  tools: PoliciesByName<Context> = {},
): Map<string, Policies<Context>> {
  if (!isRecord(tools) || tools instanceof Map) {
    throw mustBe('tools', 'a plain object of policies by tool name', tools);
  }
  // An annotation of `args` is taken on trust, and a key's type is checked on every call.
  const entries = Object.entries(tools) as [string, Policies<Context>][];
  for (const [name, policies] of entries) {
    checkOptionNames(`tools.${name}`, policies, POLICIES);
    checkPolicies(name, policies);
  }
  return new Map(entries);
}

function checkPolicies<Context>(name: string, policies: Policies<Context>): void {
  for (const key of CALLBACKS) checkFunction(`The ${key} of tool '${name}'`, policies[key]);
  const { needsApproval = false, idempotent = false } = policies;
  if (typeof needsApproval !== 'boolean' && typeof needsApproval !== 'function') {
    throw mustBe(`The needsApproval of tool '${name}'`, 'a boolean or a function', needsApproval);
  }
  if (typeof idempotent !== 'boolean') {
    throw mustBe(`The idempotent of tool '${name}'`, 'a boolean', idempotent);
  }
  checkDuration(`The timeoutMs of tool '${name}'`, policies.timeoutMs);
  checkCount(`The maxRepeats of tool '${name}'`, policies.maxRepeats, 0);
}
