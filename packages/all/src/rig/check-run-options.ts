import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { RigReplayOptions, RunOptions } from './rig-options.js';

const RUN_OPTIONS: readonly (keyof RunOptions)[] = [
  'id',
  'tenant',
  'context',
  'budgetUsd',
  'budgets',
  'scope',
  'signal',
];

const REPLAY_OPTIONS: readonly (keyof RigReplayOptions)[] = [
  'runId',
  'attempt',
  'allowTools',
  'ignore',
  'normalize',
  'redact',
  'onWarning',
];

export function checkRunOptions(options: unknown): asserts options is RunOptions {
  checkOptionNames('rig.run', options, RUN_OPTIONS);
  for (const name of ['id', 'tenant', 'scope']) {
    const value = readProperty(options, name);
    if (value !== undefined && (typeof value !== 'string' || value === '')) {
      throw mustBe(name, 'a non-empty string', value);
    }
  }
  const signal = readProperty(options, 'signal');
  if (signal !== undefined && typeof readProperty(signal, 'aborted') !== 'boolean') {
    throw mustBe('signal', 'an AbortSignal', signal);
  }
}

export function checkReplayOptions(options: RigReplayOptions): void {
  checkOptionNames('rig.replay', options, REPLAY_OPTIONS);
  const { allowTools = [] } = options;
  if (!Array.isArray(allowTools)) throw mustBe('allowTools', 'a list of tool names', allowTools);
}

export function checkWork<Work>(work: Work | undefined): asserts work is Work {
  if (typeof work !== 'function') throw mustBe('The callback', 'a function', work);
}
