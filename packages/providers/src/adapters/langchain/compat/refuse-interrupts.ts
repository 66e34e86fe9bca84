// What a guarded call does in a LangGraph task whose shape we do not know. Answers could only go out
// in order there, so the call may neither ask a question nor read an answer.
// Tested on the versions that graph-task.ts names.

import { invalidArgument } from '@agentrig/internal/arguments';
import { isControlFlow, isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { RunnableConfig } from '@langchain/core/runnables';
import { warnOnce } from '../../warn-once.js';
import { withConfigurable } from './graph-task.js';

/** The members that hold or count answers, under today's names or similar ones. */
const ABOUT_ANSWERS = /resume|interrupt/i;

/** Runs a tool call, and throws if it calls `interrupt()`. A call that does not is unaffected. */
export async function refusingInterrupts<Result>(
  toolName: string,
  config: RunnableConfig,
  work: (config: RunnableConfig) => Promise<Result>,
): Promise<Result> {
  try {
    return await withConfigurable(withoutAnswers, config, work);
  } catch (error) {
    if (!isControlFlow(error) || !readProperty(error, 'interrupts')) throw error;
    const message = `Tool '${toolName}' was stopped at interrupt(). agentrig does not recognize the tasks of this version of LangGraph, so one call's answer could go to another. Update agentrig, or use @langchain/langgraph 1.7.`;
    // A tool node shows the error to the model only.
    warnOnce(message);
    throw invalidArgument(message);
  }
}

function withoutAnswers(configurable: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(configurable).map(([key, value]) => {
    const isTaskState = key.startsWith('__') && isRecord(value) && value.constructor === Object;
    return [key, isTaskState ? new Proxy(value, { get: readOrInterrupt }) : value];
  });
  return Object.fromEntries(entries);
}

/** It throws what looks like an interrupt, so that the gate releases a `once` key as it would then. */
function readOrInterrupt(state: Record<PropertyKey, unknown>, key: string | symbol): unknown {
  if (typeof key === 'symbol' || !ABOUT_ANSWERS.test(key)) return state[key];
  throw Object.assign(new Error('Interrupted'), { is_bubble_up: true, interrupts: [] });
}
