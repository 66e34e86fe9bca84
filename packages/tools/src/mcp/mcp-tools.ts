import {
  checkFunction,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import type { JsonSchema, RegExpEngine } from '@agentrig/schema';
import { defineTool } from '../define-tool.js';
import type { Tool } from '../tool.js';
import { unknownToolHint } from '../tool-failure.js';
import { readMcpResult } from './read-mcp-result.js';

/** The MCP SDK's own limit of a minute must not cut a longer `timeoutMs` short. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

interface ListedTool {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema: JsonSchema;
}

/**
 * The methods that `mcpTools` needs. The `Client` of `@modelcontextprotocol/sdk` 1 and of
 * `@modelcontextprotocol/client` 2 both have them.
 */
export interface McpToolClient {
  /** Returns one page of the server's tools. */
  listTools(
    params?: { cursor: string },
    options?: { signal?: AbortSignal },
  ): Promise<{ tools: ListedTool[]; nextCursor?: string | undefined }>;
  /** Runs a tool on the server. */
  callTool(
    params: { name: string; arguments: Record<string, unknown> },
    resultSchema?: undefined,
    options?: { signal?: AbortSignal; timeout?: number },
  ): Promise<unknown>;
}

/** Options of `mcpTools`. */
export interface McpToolsOptions {
  /**
   * The tools to take, by the server's names. A name that the server lacks throws. Default: all.
   */
  readonly include?: readonly string[] | undefined;
  /** Goes before each name, to keep two servers' tools apart. */
  readonly prefix?: string | undefined;
  /** The `timeoutMs` of each tool. A timeout cancels the request on the server. Default: 60,000. */
  readonly timeoutMs?: number | undefined;
  /**
   * Runs the patterns in the server's schemas. With the default, `RegExp`, a bad pattern can block
   * your process, and no timeout interrupts it. Pass a linear-time engine unless you trust the
   * server.
   */
  readonly regExp?: RegExpEngine | undefined;
  /** Stops the listing. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Lists the tools of a connected MCP client once, for a `ToolRegistry` or a gate. Characters that
 * providers reject in a name become `_`.
 *
 * Arguments are validated before they are sent. A tool returns the result's structured content if
 * it has any. Otherwise it returns the text, or the content blocks if some are not text. A result
 * with `isError` is a failure.
 *
 * @example
 * for (const tool of await mcpTools(client)) gate.registerTool(tool);
 */
export async function mcpTools(
  client: McpToolClient,
  options: McpToolsOptions = {},
): Promise<Tool<JsonSchema>[]> {
  if (typeof client?.listTools !== 'function') throw mustBe('client', 'an MCP client', client);
  checkOptionNames('mcpTools', options, ['include', 'prefix', 'timeoutMs', 'regExp', 'signal']);
  checkFunction('regExp', options.regExp);
  const { include, prefix = '', timeoutMs = 60_000, regExp, signal } = options;
  const listed = await listAll(client, signal);
  const serverNames = new Map<string, string>();

  return (include?.map((name) => find(listed, name)) ?? listed).map((tool) => {
    const name = portableName(prefix + tool.name);
    const rival = serverNames.get(name);
    if (rival !== undefined) {
      throw invalidArgument(
        `The MCP tools '${rival}' and '${tool.name}' would both be named '${name}'. Choose one with include.`,
      );
    }
    serverNames.set(name, tool.name);
    return defineTool({
      name,
      description: tool.description,
      schema: tool.inputSchema,
      timeoutMs,
      regExp,
      async execute(args, call) {
        const request = { signal: call.signal, timeout: NO_TIMEOUT_MS };
        const params = { name: tool.name, arguments: args };
        return readMcpResult(await callTool(client, params, request));
      },
    });
  });
}

type CallToolParameters = Parameters<McpToolClient['callTool']>;

/** Version 2 dropped the `resultSchema` that came before the options. */
interface ClientOfVersion2 {
  callTool(params: CallToolParameters[0], options: CallToolParameters[2]): Promise<unknown>;
}

/** A wrapper may keep only the method's length, and instrumentation only the client's other methods. */
function callTool(
  client: McpToolClient,
  params: CallToolParameters[0],
  options: CallToolParameters[2],
): Promise<unknown> {
  const isVersion2 = client.callTool.length === 2 || 'getProtocolEra' in client;
  if (isVersion2) return (client as ClientOfVersion2).callTool(params, options);
  return client.callTool(params, undefined, options);
}

async function listAll(client: McpToolClient, signal?: AbortSignal): Promise<ListedTool[]> {
  const cursors = new Set<string>();
  let page = await client.listTools(undefined, { signal });
  const tools = [...page.tools];
  while (page.nextCursor && !cursors.has(page.nextCursor)) {
    cursors.add(page.nextCursor);
    page = await client.listTools({ cursor: page.nextCursor }, { signal });
    tools.push(...page.tools);
  }
  return tools;
}

function find(listed: readonly ListedTool[], name: string): ListedTool {
  const tool = listed.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const known = listed.map((candidate) => candidate.name);
  throw invalidArgument(`The MCP server has no tool '${name}'. ${unknownToolHint(name, known)}`);
}

function portableName(name: string): string {
  return name
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![A-Za-z_])/, '_')
    .slice(0, 64);
}
