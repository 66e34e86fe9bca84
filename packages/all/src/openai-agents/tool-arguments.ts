// How a gate checks the arguments of a function tool: by the tool's own parser, so that policies see
// what `execute` will, or by its JSON Schema where the SDK checks nothing.

import type { GuardedTool } from '@agentrig/gate';
import { isUsableSchema } from '@agentrig/gate/internal';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ToolInvoker } from '@agentrig/providers/internal/openai-agents';
import { type JsonSchema, validate } from '@agentrig/schema';
import type { FunctionTool } from '@openai/agents';

type Issues = readonly { readonly message: string; readonly path?: readonly PropertyKey[] }[];

const UNEXPLAINED: Issues = [{ message: "The arguments do not pass the tool's own checks." }];

export function argumentsSchema(tool: FunctionTool, invoker: ToolInvoker): GuardedTool['schema'] {
  const described = (tool.strict ? allowingSkips(tool.parameters) : tool.parameters) as JsonSchema &
    object;
  let parserChecks: Promise<boolean> | undefined;

  function issuesByJsonSchema(value: unknown): Issues | undefined {
    const issues = isUsableSchema(described) ? validate(described, value) : [];
    if (issues.length === 0) return undefined;
    return issues.map(({ path, message }) => ({ message, path: stepsOf(path) }));
  }

  async function check(value: unknown): Promise<{ value: unknown } | { issues: Issues }> {
    const parsed = await invoker.parse(JSON.stringify(value));
    if (!parsed.success) {
      // By default the SDK leaves the parser's own error out of the one that it throws.
      const own = readProperty(readProperty(parsed.error, 'originalError'), 'issues');
      return { issues: Array.isArray(own) ? own : (issuesByJsonSchema(value) ?? UNEXPLAINED) };
    }
    // Every schema here is one of an object, so a parser that takes a number checks nothing.
    parserChecks ??= invoker.parse('0').then(({ success }) => !success);
    const issues = (await parserChecks) ? undefined : issuesByJsonSchema(value);
    return issues ? { issues } : { value: parsed.value };
  }

  return { '~standard': { version: 1, vendor: 'agentrig', validate: check } };
}

/** Strict mode turns an optional property into a required one that may be `null`. The SDK takes both. */
function allowingSkips(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(allowingSkips);
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(schema).map(([key, value]) => [key, allowingSkips(value)]);
  const { required, properties } = schema;
  if (Array.isArray(required) && isRecord(properties)) {
    entries.push(['required', required.filter((name) => !takesNull(properties[name]))]);
  }
  return Object.fromEntries(entries);
}

function takesNull(schema: unknown): boolean {
  if (!isRecord(schema)) return false;
  const { type, anyOf } = schema;
  return [type].flat().includes('null') || (Array.isArray(anyOf) && anyOf.some(takesNull));
}

/** `$.items[2].amount` has three. */
function stepsOf(path: string): string[] {
  return path.slice(1).match(/[^.[\]"]+/g) ?? [];
}
