import { describeValue, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import { toolFormatOf } from '../formats/tool-format-of.js';
import { objectRoot } from '../schema/object-root.js';
import { withJsonSchema } from '../schema/with-json-schema.js';
import type { Provider } from '../types.js';
import { checkOptions } from './check-options.js';
import { checkName } from './limits.js';
import type { ToolSpecOptions, ToolSpecSource } from './options.js';
import type { ToolSpec, ToolSpecs } from './request-types.js';

/** A schema under a provider's own name for it would be missed, and the tool left with no arguments. */
const SCHEMA_ALIASES = ['parameters', 'inputSchema', 'input_schema'];

/**
 * One tool in the provider's dialect. A name or schema that the provider would reject throws here.
 *
 * @example
 * toolSpec('anthropic', { name: 'refund', schema: z.object({ orderId: z.string() }) });
 */
export function toolSpec<P extends Provider>(
  provider: P,
  tool: ToolSpecSource,
  options: ToolSpecOptions = {},
): ToolSpec<P> {
  const format = toolFormatOf(provider);
  checkOptions('toolSpec', options);
  if (!isRecord(tool)) throw mustBe('tool', 'an object', tool);
  const { name, description, schema = { properties: {} } } = tool;
  checkName(`A tool's name for '${provider}'`, name, format.names);
  const alias = !tool.schema && SCHEMA_ALIASES.find((key) => key in tool);
  if (alias) throw invalidArgument(`Tool "${name}" has "${alias}". Name it "schema".`);
  // Bedrock rejects an empty description.
  const label = description ? { name, description } : { name };
  return withJsonSchema(schema, `The schema of tool "${name}" for '${provider}'`, (json) =>
    // To strict mode an object without `properties` is free-form. Here it means no arguments.
    format.spec(
      { label, schema: { ...(options.strict && { properties: {} }), ...objectRoot(json) } },
      options,
    ),
  ) as ToolSpec<P>;
}

/**
 * The value of a request's `tools` field, checked against the provider's limits on one request.
 * For Gemini that is `config.tools`, and for Bedrock `toolConfig.tools`.
 *
 * @example
 * await client.messages.create({ model, max_tokens, messages, tools: toolSpecs('anthropic', tools) });
 */
export function toolSpecs<P extends Provider>(
  provider: P,
  tools: Iterable<ToolSpecSource>,
  options: ToolSpecOptions = {},
): ToolSpecs<P> {
  const format = toolFormatOf(provider);
  if (typeof tools?.[Symbol.iterator] !== 'function') throw mustBe('tools', 'an array', tools);
  const names = new Set<string>();
  const specs = Array.from(tools, (tool) => {
    const spec = toolSpec<Provider>(provider, tool, options);
    if (names.has(tool.name)) {
      throw invalidArgument(`Two tools are named ${describeValue(tool.name)}. Rename one.`);
    }
    names.add(tool.name);
    return spec;
  });
  return format.list(specs) as ToolSpecs<P>;
}
