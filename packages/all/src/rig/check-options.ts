import { Budget } from '@agentrig/cost';
import {
  checkFunction,
  checkOptionGroup,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import { Tracer } from '@agentrig/trace';
import { checkReplayerOptions } from '@agentrig/trace/internal';
import { checkRecord } from './record-choice.js';
import type { RigOptions, RigReplayOptions, RunOptions } from './rig-options.js';

const RIG_OPTIONS: readonly (keyof RigOptions)[] = [
  'state',
  'strict',
  'retry',
  'budgetUsd',
  'budgets',
  'warnAt',
  'prices',
  'metering',
  'trace',
  'record',
  'redact',
  'gate',
  'fetch',
  'onEvent',
];

/** The packages check their own options as the rig builds them. */
export function checkRigOptions(options: RigOptions): void {
  checkOptionNames('createRig', options, RIG_OPTIONS);
  if (options.state !== undefined && !readProperty(readProperty(options.state, 'gate'), 'once')) {
    // The value is not shown, since it may be a URL with a password.
    throw invalidArgument(
      "state must be the result of sqliteState or postgresState, such as sqliteState('agentrig.db').",
    );
  }
  const targets = [options.trace ?? []].flat();
  for (const target of targets) {
    const isPath = typeof target === 'string' && target !== '';
    if (isPath || typeof readProperty(target, 'write') === 'function') continue;
    throw mustBe('trace', 'a path, a sink, or a list of them', target);
  }
  checkRecord(options.record, options.trace);
  const { strict = false, redact, warnAt } = options;
  if (typeof strict !== 'boolean') throw mustBe('strict', 'true or false', strict);
  for (const name of ['retry', 'metering', 'gate'] as const) checkOptionGroup(name, options[name]);
  // A gate passes for its own options, to the compiler too, and its policies would be left behind.
  if (typeof readProperty(options.gate, 'execute') === 'function') {
    throw invalidArgument(
      'gate must be the options of a gate, such as { tools, store }, got a gate. The rig builds its own, which is rig.gate.',
    );
  }
  checkFunction('fetch', options.fetch);
  checkFunction('onEvent', options.onEvent);
  checkFunction('gate.onEvent', options.gate?.onEvent);
  // Only a run builds these, which is too late to hear of a bad option.
  new Tracer([], { redact });
  new Budget({ limitUsd: 1, warnAt });
}

const RUN_OPTIONS: readonly (keyof RunOptions)[] = [
  'id',
  'durable',
  'input',
  'onChange',
  'tenant',
  'context',
  'budgetUsd',
  'budgets',
  'scope',
  'record',
  'signal',
];

const REPLAY_OPTIONS: readonly (keyof RigReplayOptions)[] = [
  'runId',
  'attempt',
  'allowTools',
  'liveTools',
  'liveOnceTools',
  'policies',
  'liveModel',
  'budgetUsd',
  'tenant',
  'context',
  'match',
  'ignore',
  'normalize',
  'redact',
  'onWarning',
];

export function checkRunOptions(options: unknown): asserts options is RunOptions {
  checkOptionNames('rig.run', options, RUN_OPTIONS);
  const { id, tenant, scope, signal, durable = false, onChange = 'fail' } = options as RunOptions;
  for (const [name, value] of Object.entries({ id, tenant, scope })) checkName(name, value);
  if (typeof durable !== 'boolean') throw mustBe('durable', 'true or false', durable);
  if (onChange !== 'fail' && onChange !== 'continue') {
    throw mustBe('onChange', '"fail" or "continue"', onChange);
  }
  if (signal !== undefined && typeof readProperty(signal, 'aborted') !== 'boolean') {
    throw mustBe('signal', 'an AbortSignal', signal);
  }
}

export function checkName(name: string, value: unknown): void {
  if (value === undefined || (typeof value === 'string' && value !== '')) return;
  throw mustBe(name, 'a non-empty string', value);
}

export function checkReplayOptions(options: RigReplayOptions): void {
  checkOptionNames('rig.replay', options, REPLAY_OPTIONS);
  const { match, ignore, normalize, onWarning } = options;
  checkReplayerOptions({ match, ignore, normalize, onWarning });
  for (const name of ['allowTools', 'liveTools', 'liveOnceTools'] as const) {
    const { [name]: names = [] } = options;
    if (!Array.isArray(names)) throw mustBe(name, 'a list of tool names', names);
  }
  const { policies = 'recorded', liveModel = false, budgetUsd = 0 } = options;
  if (policies !== 'recorded' && policies !== 'live') {
    throw mustBe('policies', '"recorded" or "live"', policies);
  }
  if (typeof liveModel !== 'boolean') throw mustBe('liveModel', 'true or false', liveModel);
  if (!Number.isFinite(budgetUsd) || budgetUsd < 0) {
    throw mustBe('budgetUsd', 'a finite number of at least 0', budgetUsd);
  }
  checkName('tenant', options.tenant);
}

export function checkWork<Work>(work: Work | undefined): asserts work is Work {
  if (typeof work !== 'function') throw mustBe('The callback', 'a function', work);
}

export function checkPromise(work: unknown): void {
  if (typeof readProperty(work, 'then') === 'function') return;
  throw mustBe("waitUntil's argument", 'a promise', work);
}

export function checkRig(rig: unknown): void {
  if (typeof readProperty(rig, 'layer') !== 'function')
    throw mustBe('rig', 'a rig from createRig', rig);
}

/** A string is iterable too, and would declare each of its letters. */
export function readToolNames(names: Iterable<string>): string[] {
  const isIterable = typeof names === 'object' && typeof names?.[Symbol.iterator] === 'function';
  const list = isIterable ? [...names] : undefined;
  if (list?.every((name) => typeof name === 'string')) return list;
  throw mustBe('names', 'a list of tool names', names);
}
