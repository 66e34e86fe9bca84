import type { ToolInvocation } from '@agentrig/tools';
import type { ApprovalDecision, Awaitable, ToolPolicies } from './tool-policies.js';

/** Policies by tool name. */
export type PoliciesByName<Context> = Readonly<Record<string, NamedPolicies<Context>>>;

/** A name carries no type, so each argument is `unknown` unless you annotate `args`. */
interface NamedPolicies<Context>
  extends Omit<ToolPolicies<unknown, Context>, 'validate' | 'approve' | 'once'> {
  /** Checks what a schema cannot. Rejects by throwing or by returning `false`. */
  readonly validate?: Policy<Context, unknown> | undefined;
  /** Decides whether the call may run. If it throws, the call is denied. */
  readonly approve?: Policy<Context, Awaitable<ApprovalDecision>> | undefined;
  /** The business key. A call whose key is not a number or non-empty text is refused. */
  readonly once?: Policy<Context, unknown> | undefined;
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
