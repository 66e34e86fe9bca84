import { invalidArgument, mustBe } from '@agentrig/internal/invalid-argument';
import { isRecord } from '@agentrig/internal/is-record';
import type { ScriptedFailure, ScriptedFault, ScriptedReply, ScriptedStep } from './script.js';

const FAULTS: readonly ScriptedFault[] = [
  'stall',
  'end-early',
  'disconnect',
  'error-event',
  'cut-arguments',
];
const FAILURE_KEYS: readonly (keyof ScriptedFailure)[] = [
  'status',
  'headers',
  'message',
  'code',
  'body',
];
const REPLY_KEYS: readonly (keyof ScriptedReply)[] = [
  'text',
  'reasoning',
  'toolCalls',
  'finishReason',
  'usage',
  'model',
  'delayMs',
  'fault',
  'afterChunks',
];

/** A misspelt fault would play as a healthy reply, and the test that relies on it would prove nothing. */
export function checkStep(step: ScriptedStep, index: number): ScriptedReply | ScriptedFailure {
  const name = `script[${index}]`;
  if (typeof step === 'string') return { text: step };
  if (!isRecord(step as unknown)) throw mustBe(name, 'a string, a reply or a failure', step);

  const known: readonly string[] = 'status' in step ? FAILURE_KEYS : REPLY_KEYS;
  const stray = Object.keys(step).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw invalidArgument(`${name} has no option "${stray}". It takes ${known.join(', ')}.`);
  }
  if ('status' in step) {
    if (step.status >= 400 && step.status <= 599) return step;
    throw mustBe(`${name}.status`, 'from 400 to 599', step.status);
  }
  if (step.fault !== undefined && !FAULTS.includes(step.fault)) {
    throw mustBe(`${name}.fault`, `one of ${FAULTS.join(', ')}`, step.fault);
  }
  if (step.fault === 'cut-arguments' && !step.toolCalls?.length) {
    throw invalidArgument(`${name} has no tool call whose arguments could be cut.`);
  }
  return step;
}
