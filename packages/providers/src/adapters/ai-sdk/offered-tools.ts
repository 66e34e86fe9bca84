// The SDK shows a model a description of each tool, and not the tool. Only its JSON Schema, its
// `providerOptions` and a provider tool's `args` arrive as the same objects, so those carry its gates.

import type { OfferedTool } from '@agentrig/internal/offered-tool';
import type { Tool } from 'ai';
import { carryingGates, gatesOn } from '../carried-gates.js';
import type { Params } from './types.js';

/**
 * The field that names the gates of an application's tool. Its schema is left to the application.
 * An empty list says that the tool has no `execute`.
 */
export function fieldCarryingGates(tool: Tool, gates: readonly object[]): object {
  if (tool.type === 'provider') return { args: carryingGates(tool.args, gates) };
  const providerOptions = carryingGates(tool.providerOptions ?? {}, gates);
  // Options that the tool did not have must not turn up in a request's JSON, or in a recording.
  if (JSON.stringify(tool.providerOptions) === undefined) {
    Object.defineProperty(providerOptions, 'toJSON', { value: () => undefined });
  }
  return { providerOptions };
}

export function offeredTool({ tools }: Params, name: string): OfferedTool | undefined {
  const tool = tools?.find((candidate) => candidate.name === name);
  if (!tool) return undefined;
  const isFunction = tool.type === 'function';
  const gates = isFunction
    ? (gatesOn(tool.providerOptions) ?? gatesOn(tool.inputSchema))
    : gatesOn(tool.args);
  if (gates) return { gates, isNeverRun: gates.length === 0 };
  if (!isFunction) return { gates: [], mayBeHosted: true };
  return { gates: [], mayHaveOtherGates: tool.providerOptions !== undefined };
}
