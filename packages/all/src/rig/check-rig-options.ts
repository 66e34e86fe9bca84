import { checkOptionNames } from '@agentrig/internal/check-option-names';
import { invalidArgument, mustBe } from '@agentrig/internal/invalid-argument';
import { readProperty } from '@agentrig/internal/read-property';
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
    const isFolder = typeof target === 'string' && target !== '';
    if (isFolder || typeof readProperty(target, 'write') === 'function') continue;
    throw mustBe('trace', "a folder's path, a sink, or a list of them", target);
  }
  if (options.record && targets.length === 0) {
    throw invalidArgument("record needs somewhere to write. Add trace: 'runs', or a sink.");
  }
  for (const name of ['fetch', 'onEvent'] as const) {
    const value = options[name];
    if (value !== undefined && typeof value !== 'function') throw mustBe(name, 'a function', value);
  }
}
