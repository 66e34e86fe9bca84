import { Budget } from '@agentrig/cost';
import {
  checkFunction,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { Tracer } from '@agentrig/trace';
import type { RigOptions } from './rig-options.js';

const NAMES: readonly (keyof RigOptions)[] = [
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
  checkOptionNames('createRig', options, NAMES);
  const targets = [options.trace ?? []].flat();
  for (const target of targets) {
    const isPath = typeof target === 'string' && target !== '';
    if (isPath || typeof readProperty(target, 'write') === 'function') continue;
    throw mustBe('trace', 'a path, a sink, or a list of them', target);
  }
  if (options.record && targets.length === 0) {
    throw invalidArgument("record needs somewhere to write. Add trace: 'runs', or a sink.");
  }
  const { record = false, redact, warnAt } = options;
  if (typeof record !== 'boolean') throw mustBe('record', 'true or false', record);
  for (const name of ['retry', 'metering', 'gate'] as const) checkGroup(name, options[name]);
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

/** A group of options is spread, which would pass over `retry: 5` in silence. */
export function checkGroup(name: string, options: unknown): void {
  if (options !== undefined && !isRecord(options))
    throw mustBe(name, 'an object of options', options);
}
