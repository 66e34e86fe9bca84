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
  boolean | { readonly approved: boolean; readonly reason?: string | undefined };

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
   * Whether a person must approve the call, for which a durable run pauses. Outside one, such a call
   * is refused. A function lets a call through only by returning `false`.
   */
  readonly needsApproval?: boolean | Callback<Args, Context, Awaitable<boolean>> | undefined;
  /** The business key, such as an order's id. The tool runs at most once for each key and tenant. */
  readonly once?: Callback<Args, Context, Awaitable<string | number | bigint>> | undefined;
  /** True if this error of a `once` tool proves that nothing happened, so that it may run again. */
  readonly isHarmless?: Callback<unknown, Context, Awaitable<boolean>> | undefined;
  /**
   * Finds out whether an earlier call of a `once` tool, whose outcome is unknown, took effect. Gives
   * `undefined` if it cannot tell. It has the tool's `timeoutMs`, or else 10 seconds.
   */
  readonly reconcile?: Callback<Args, Context, Awaitable<OnceOutcome | undefined>> | undefined;
  /**
   * A call that was in flight when a durable run crashed may run again. With `once`, it does so only
   * where the run would otherwise pause. Default: `false`.
   */
  readonly idempotent?: boolean | undefined;
  /** How long `execute` may take. Default: no limit. */
  readonly timeoutMs?: number | undefined;
  /** Overrides the gate's `maxRepeats`. A tool that is meant to be polled sets 0, for no limit. */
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
  /** Selects the policies by name, and the state that the call shares. */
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
  /** Whether a person must approve the call, for which a durable run pauses. Outside one, it is refused. */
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
      `Tool '${tool.name}' has reconcile without once, so it would never be asked.`,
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
