import { describeValue, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import { UnsupportedSchemaError } from '../errors.js';
import { asFields, type Fields } from '../fields.js';
import {
  FORMATS,
  type FormatName,
  type FormatTypes,
  formatsOf,
  type Provider,
} from '../formats/formats.js';
import type { ToolFormat } from '../formats/wire-format.js';
import { objectRoot } from '../schema/rewrite.js';
import type { ToolCallResult } from '../types.js';
import {
  checkName,
  checkOptions,
  PLAIN_NAMES,
  type ResponseFormatOptions,
  type SchemaSource,
  type ToolResultOptions,
  type ToolSpecOptions,
  type ToolSpecSource,
} from './options.js';

/** Azure's requests are written for Chat Completions. */
type For<P extends Provider, Part extends keyof FormatTypes[FormatName]> = {
  [Name in FormatName]: FormatTypes[Name][Part];
}[P extends 'azure' ? 'openai' : P];

/** One tool, as the provider's SDK types it. */
export type ToolSpec<P extends Provider = Provider> = For<P, 'toolSpec'>;

/** The value of a request's `tools` field. */
export type ToolSpecs<P extends Provider = Provider> = P extends 'gemini'
  ? { functionDeclarations: ToolSpec<P>[] }[]
  : ToolSpec<P>[];

/** A message, or for the Responses API an input item, that carries tool results. */
export type ToolResultMessage<P extends Provider = Provider> = For<P, 'toolResult'>;

/** The request fields that ask for structured output. */
export type ResponseFormatFields<P extends Provider = Provider> = For<P, 'responseFormat'>;

/** A schema under a provider's own name for it would be missed, and the tool left with no arguments. */
const SCHEMA_ALIASES = ['parameters', 'inputSchema', 'input_schema'];

/**
 * Writes one tool in the provider's format, and throws if the provider would reject its name or
 * schema. For Gemini, the result is one member of `functionDeclarations`.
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
 * Writes a request's `tools` field, and throws on duplicate names or more tools than the provider
 * allows. Gemini's go in `config.tools`. Bedrock's go in `toolConfig.tools`, which every request
 * needs once its history has a tool call.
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

/**
 * Writes the messages that answer a turn's tool calls. Pass one result for every call, in the
 * calls' order, and append the messages straight after the turn. Mistral rejects a user message
 * straight after them. For Azure's Responses API, pass `'openai-responses'`.
 *
 * @example
 * history.push(...toolResultMessages('gemini', [{ id: call.id, name: call.name, content: '"ok"' }]));
 */
export function toolResultMessages<P extends Provider>(
  provider: P,
  results: readonly ToolCallResult[],
  options: ToolResultOptions = {},
): ToolResultMessage<P>[] {
  const format = toolFormatOf(provider);
  if (!Array.isArray(results)) throw mustBe('results', 'an array', results);
  for (const [index, result] of results.entries()) {
    for (const key of ['id', 'name', 'content']) {
      const value: unknown = result?.[key];
      if (typeof value !== 'string') throw mustBe(`results[${index}].${key}`, 'a string', value);
    }
  }
  return (results.length > 0 ? format.results(results, options) : []) as ToolResultMessage<P>[];
}

/**
 * Writes the request fields that ask for the provider's native structured output. Gemini's go in
 * `config` (the SDK) or `generationConfig` (REST). Ollama Cloud does not support them. Rewriting a
 * schema can drop constraints, so validate the answer against your original.
 *
 * @example
 * await client.chat.completions.create({ model, messages, ...responseFormat('openai', Invoice) });
 */
export function responseFormat<P extends Provider>(
  provider: P,
  schema: SchemaSource,
  options: ResponseFormatOptions = {},
): ResponseFormatFields<P> {
  const format = toolFormatOf(provider);
  checkOptions('responseFormat', options, 'name');
  const { name = 'response' } = options;
  checkName('name', name, PLAIN_NAMES);
  return withJsonSchema(schema, `The response schema for '${provider}'`, (json) =>
    format.responseFormat(json, { ...options, name }),
  ) as ResponseFormatFields<P>;
}

function toolFormatOf(provider: Provider): ToolFormat {
  const [name] = formatsOf(provider);
  return FORMATS[name].tools;
}

/** Gives `use` a private copy of the JSON Schema, and names `subject` in whatever is wrong with it. */
function withJsonSchema(source: unknown, subject: string, use: (schema: Fields) => Fields): Fields {
  const schema = toJsonSchema(source, subject);
  try {
    return use(schema);
  } catch (error) {
    const found = UnsupportedSchemaError.find(error);
    throw found ? new UnsupportedSchemaError(found.problem, found.path, subject) : error;
  }
}

function toJsonSchema(source: unknown, subject: string): Fields {
  // Not only an object, since ArkType's schemas are functions.
  const standard = (source as { '~standard'?: unknown } | null | undefined)?.['~standard'];
  if (!standard && !isRecord(source)) throw mustBe(subject, 'a schema object', source);
  try {
    return JSON.parse(
      JSON.stringify(standard && !isPlainJson(source) ? convert(standard) : source),
    );
  } catch (cause) {
    throw invalidArgument(`${subject} has no JSON Schema: ${describeThrown(cause)}`, { cause });
  }
}

/** `z.toJSONSchema` hides a `~standard` on its result, which the caller may have edited since. */
function isPlainJson(source: unknown): boolean {
  return isRecord(source) && Object.hasOwn(source, '$schema');
}

function convert(standard: unknown): unknown {
  const converter = asFields(asFields(standard).jsonSchema);
  // The model writes the schema's input, where a property with a default is optional.
  if (typeof converter.input === 'function') return converter.input({ target: 'draft-2020-12' });
  throw new Error("it lacks ~standard.jsonSchema. Convert it with its library's own function.");
}
