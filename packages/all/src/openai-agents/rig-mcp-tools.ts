import { mustBe } from '@agentrig/internal/arguments';
import {
  failingOnErrorReplies,
  requireAgentsSdk,
} from '@agentrig/providers/internal/openai-agents';
import type { GetAllMcpToolsOptions, MCPServer, Tool } from '@openai/agents';
import { checkRig } from '../rig/check-options.js';
import type { Rig } from '../rig/rig.js';
import { guardTools } from './rig-tools.js';

/**
 * Returns the tools of connected MCP servers, guarded by the rig's gate. It takes the same argument
 * as `getAllMcpTools`. Unlike the SDK's own MCP tools, these treat a reply with `isError` as a
 * failure.
 *
 * Use it instead of an agent's `mcpServers`, whose tools bypass the gate. A strict rig, a replay
 * and a durable run refuse those.
 *
 * @example
 * new Agent({ name: 'Support', model, tools: await rigMcpTools(rig, [server]) });
 */
export function rigMcpTools<Context, AgentContext = unknown>(
  rig: Rig<Context>,
  servers: MCPServer[] | GetAllMcpToolsOptions<AgentContext>,
): Promise<Tool<AgentContext>[]>;
export async function rigMcpTools(
  rig: Rig,
  servers: MCPServer[] | GetAllMcpToolsOptions<unknown>,
): Promise<Tool[]> {
  checkRig(rig);
  const options = Array.isArray(servers) ? { mcpServers: servers } : servers;
  if (!Array.isArray(options?.mcpServers)) {
    throw mustBe('servers', 'an array of MCP servers, or the options of getAllMcpTools', servers);
  }
  const mcpServers = options.mcpServers.map(failingOnErrorReplies);
  return guardTools(rig, await requireAgentsSdk().getAllMcpTools({ ...options, mcpServers }));
}
