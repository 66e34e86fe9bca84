// Finds the agent behind the tool of `agent.asTool()`. The SDK keeps it in a private map by the tool's
// identity, and shows it only to a run's context while the run's state is saved.
// Tested on @openai/agents 0.20.0.

import { readProperty } from '@agentrig/internal/unknown-values';
import type { Agent, FunctionTool } from '@openai/agents';
import { requireAgentsSdk, unsupportedSdk } from './installed-sdk.js';
import type { ToolCallInput } from './tool-invoker.js';

const PARENT_RUN_CONFIG = 'openai.agents.agentToolParentRunConfig';

/** Whether `agent.asTool()` made it. The SDK cannot restore a saved approval of its agent's from a copy. */
export function isAgentTool(tool: FunctionTool): boolean {
  return typeof readProperty(tool, 'on') === 'function';
}

/**
 * The tool's agent, and those that it may hand off to or call. There are none for a copy of the tool,
 * which the SDK does not know either.
 */
export function agentsBehind(tool: FunctionTool): Agent[] {
  const sdk = requireAgentsSdk();
  const parent = new sdk.Agent({ name: 'parent', tools: [tool] });
  const context = new sdk.RunContext();
  const agents: Agent[] = [];
  Object.assign(context, {
    _toJSONForRunState(identities: ReadonlyMap<Agent, string>) {
      agents.push(...identities.keys());
      return context.toJSON();
    },
  });
  new sdk.RunState(context, '', parent, 1).toJSON();
  if (!agents.includes(parent)) throw unsupportedSdk('does not show the agent behind a tool');
  return agents.filter((agent) => agent !== parent);
}

/** The model of the runner that makes this call, which an agent without one of its own gets. */
export function inheritedModel({ details }: ToolCallInput): unknown {
  const key = Object.getOwnPropertySymbols(details).find(
    ({ description }) => description === PARENT_RUN_CONFIG,
  );
  return key && readProperty(readProperty(details, key), 'model');
}
