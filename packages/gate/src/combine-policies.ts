import {
  checkCount,
  checkDuration,
  checkFunction,
  checkOptionNames,
  mustBe,
} from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { PoliciesByName } from './policies-by-name.js';
import type { GuardedTool, ToolPolicies } from './tool-policies.js';

const CALLBACKS = ['validate', 'approve', 'once', 'isHarmless'] as const;

type Policies<Context> = ToolPolicies<unknown, Context>;

export type ToolOrigin = 'registered' | 'guarded';

/** A tool with its own policies and those given for its name. */
export interface PolicedTool<Context>
  extends Omit<GuardedTool<unknown, Context>, 'validate' | 'approve'> {
  readonly refusesSkips: boolean;
  readonly validators: readonly NonNullable<Policies<Context>['validate']>[];
  readonly approvers: readonly NonNullable<Policies<Context>['approve']>[];
}

/** Both `validate`s and both `approve`s must pass. Otherwise the policy by name wins. */
export function combinePolicies<Context>(
  tool: GuardedTool<unknown, Context>,
  named: Policies<Context> | undefined,
  origin: ToolOrigin,
): PolicedTool<Context> {
  if (typeof tool.execute !== 'function') {
    throw mustBe(`The execute of tool '${tool.name}'`, 'a function', tool.execute);
  }
  checkPolicies(tool.name, tool);
  const sources = named ? [named, tool] : [tool];
  return {
    name: tool.name,
    schema: tool.schema,
    align: tool.align,
    // A framework checks the raw arguments again inside `execute`, too late to free a `once` key.
    refusesSkips: origin === 'guarded',
    execute: tool.execute.bind(tool),
    validators: sources.flatMap((source) => source.validate?.bind(source) ?? []),
    approvers: sources.flatMap((source) => source.approve?.bind(source) ?? []),
    once: named?.once?.bind(named) ?? tool.once?.bind(tool),
    isHarmless: named?.isHarmless?.bind(named) ?? tool.isHarmless?.bind(tool),
    timeoutMs: named?.timeoutMs ?? tool.timeoutMs,
    maxRepeats: named?.maxRepeats ?? tool.maxRepeats,
  };
}

/** A Map, since a tool may be named `constructor`. */
export function readPoliciesByName<Context>(
  tools: PoliciesByName<Context> = {},
): Map<string, Policies<Context>> {
  if (!isRecord(tools) || tools instanceof Map) {
    throw mustBe('tools', 'a plain object of policies by tool name', tools);
  }
  // An annotation of `args` is its author's word, and a key is checked on every call.
  const entries = Object.entries(tools) as [string, Policies<Context>][];
  for (const [name, policies] of entries) {
    checkOptionNames(`tools.${name}`, policies, [...CALLBACKS, 'timeoutMs', 'maxRepeats']);
    checkPolicies(name, policies);
  }
  return new Map(entries);
}

function checkPolicies<Context>(name: string, policies: Policies<Context>): void {
  for (const key of CALLBACKS) checkFunction(`The ${key} of tool '${name}'`, policies[key]);
  checkDuration(`The timeoutMs of tool '${name}'`, policies.timeoutMs);
  checkCount(`The maxRepeats of tool '${name}'`, policies.maxRepeats, 0);
}
