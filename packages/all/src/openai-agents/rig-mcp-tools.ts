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
 * The tools of connected MCP servers, behind the rig's gate. It takes what `getAllMcpTools` takes.
 * A reply with `isError` is a failure, which the SDK's own tools do not show.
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
