import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { ScriptedFailure, ScriptedFault, ScriptedReply, ScriptedStep } from './script.js';

const FAULTS: readonly ScriptedFault[] = [
  'stall',
  'end-early',
  'disconnect',
  'error-event',
  'cut-arguments',
];
const FINISH_REASONS: readonly ScriptedReply['finishReason'][] = ['length', 'refusal'];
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
  if (typeof step !== 'object' || !step) throw mustBe(name, 'a string, a reply or a failure', step);
  if ('status' in step) checkFailure(name, step);
  else checkReply(name, step);
  return step;
}

function checkFailure(name: string, failure: ScriptedFailure): void {
  checkOptionNames(name, failure, FAILURE_KEYS);
  if (failure.status >= 400 && failure.status <= 599) return;
  throw mustBe(`${name}.status`, 'from 400 to 599', failure.status);
}

function checkReply(name: string, reply: ScriptedReply): void {
  checkOptionNames(name, reply, REPLY_KEYS);
  const { fault, finishReason, toolCalls = [], usage } = reply;
  checkOneOf(`${name}.fault`, fault, FAULTS);
  checkOneOf(`${name}.finishReason`, finishReason, FINISH_REASONS);
  if (fault === 'cut-arguments' && toolCalls.length === 0) {
    throw invalidArgument(`${name} has no tool call whose arguments could be cut.`);
  }
  for (const [position, call] of toolCalls.entries()) {
    const path = `${name}.toolCalls[${position}]`;
    checkOptionNames(path, call, ['name', 'arguments', 'id']);
    if (typeof call.name !== 'string') throw mustBe(`${path}.name`, 'a string', call.name);
  }
  for (const key of ['inputTokens', 'outputTokens'] as const) {
    if (usage && typeof usage[key] !== 'number') {
      throw mustBe(`${name}.usage.${key}`, 'a number', usage[key]);
    }
  }
}

function checkOneOf(name: string, value: unknown, allowed: readonly unknown[]): void {
  if (value === undefined || allowed.includes(value)) return;
  throw mustBe(name, `one of ${allowed.join(', ')}`, value);
}
