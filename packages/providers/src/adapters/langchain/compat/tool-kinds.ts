// The tools that `createAgent` and LangGraph's swarm add, for which none of the application's code
// runs. If they could no longer be told, a durable run would refuse them as unguarded.
// Tested on langchain 1.6.7.

import { readProperty } from '@agentrig/internal/unknown-values';
import { ambientConfig } from './graph-task.js';

/**
 * Without middleware, only the name of its node shows that `createAgent` is asking. It runs no plain
 * definition, and forces a call when it has added one for its `responseFormat`.
 */
export function asksForAnswer(callOptions: unknown): boolean {
  return (
    readProperty(callOptions, 'tool_choice') === 'any' &&
    ambientConfig()?.metadata?.langgraph_node === 'model_request'
  );
}

/** LangGraph's swarm tags the tools that do nothing but pass the conversation to another agent. */
export function isHandoff(tool: object): boolean {
  return readProperty(readProperty(tool, 'metadata'), '__handoff_destination') !== undefined;
}
