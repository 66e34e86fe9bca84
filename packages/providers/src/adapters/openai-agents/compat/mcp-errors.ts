// The tool that the SDK makes of an MCP tool gives a reply's content, and drops its `isError`. Only
// the server still shows that. Tested on @openai/agents 0.20.0.

import { readProperty } from '@agentrig/internal/unknown-values';
import type { MCPServer, Tool } from '@openai/agents';
import { joinField, ofType } from '../../../fields.js';
import { overriding } from '../../overriding.js';

/** Whether `getAllMcpTools` made it. A minifier hides this, and with it the warning that depends on it. */
export function isMcpTool(tool: Tool): boolean {
  return tool.type === 'function' && tool.customDataExtractor?.name === 'extractCustomData';
}

/** The same server, whose calls reject if their reply is an error. */
export function failingOnErrorReplies(server: MCPServer): MCPServer {
  async function callToolResult(...call: Parameters<MCPServer['callTool']>) {
    const result = (await server.callToolResult?.(...call)) ?? {
      content: await server.callTool(...call),
    };
    if (![result, result.content].some((one) => readProperty(one, 'isError'))) return result;
    const texts = ofType(result.content, 'text');
    throw new Error(joinField(texts, 'text') || 'The MCP tool failed without saying why.');
  }
  const callTool: MCPServer['callTool'] = async (...call) =>
    (await callToolResult(...call)).content;
  return overriding(server, { callTool, ...(server.callToolResult && { callToolResult }) });
}
