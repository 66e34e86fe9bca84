import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';

/** JSON Schema, or a Standard Schema that can give its JSON Schema, as Zod 4 and ArkType do. */
export type SchemaSource = object;

/** What the model is told about a tool. */
export interface ToolSpecSource {
  /**
   * The tool's name. Up to 64 letters, digits, `_` and `-`, starting with a letter, work with every
   * provider.
   */
  name: string;
  /** Tells the model what the tool does and when to use it. */
  description?: string | undefined;
  /** The schema of the arguments, which are an object. Default: no arguments. */
  schema?: SchemaSource | undefined;
}

/** Options of `toolSpec` and `toolSpecs`. */
export interface ToolSpecOptions {
  /**
   * Asks the provider to enforce the schema. Gemini and Ollama have no such mode, and DeepSeek
   * needs its `/beta` base URL. Default: `false`.
   *
   * The schema is rewritten into the subset that the provider enforces: objects are closed, `oneOf`
   * becomes `anyOf`, `allOf` is merged, and other constraints move to `description`. On OpenAI, an
   * optional property becomes required and nullable, so drop its `null` before you validate.
   */
  strict?: boolean | undefined;
  /**
   * With `'openapi'`, Gemini gets `parameters` and `responseSchema` instead of their JSON Schema
   * counterparts. That dialect has no recursion, tuples or free-form objects. Default:
   * `'json-schema'`.
   */
  geminiDialect?: 'json-schema' | 'openapi' | undefined;
}

/** Options of `responseFormat`. */
export interface ResponseFormatOptions extends Pick<ToolSpecOptions, 'geminiDialect'> {
  /** The schema's name, for OpenAI and Bedrock. Default: `'response'`. */
  name?: string | undefined;
  /**
   * With `false`, OpenAI gets the schema unchanged and does not enforce it. Anthropic and Bedrock
   * are always strict. Default: `true`.
   */
  strict?: boolean | undefined;
}

/** Options of `toolResultMessages`. */
export interface ToolResultOptions {
  /**
   * The model's id. On Bedrock, `isError` is sent only to Claude and Nova, because other models
   * reject it.
   */
  model?: string | undefined;
}

/** Refuses a misspelled option, which would silently leave the schema unenforced. */
export function checkOptions(owner: string, options: ToolSpecOptions, ...others: string[]): void {
  checkOptionNames(owner, options, ['strict', 'geminiDialect', ...others]);
  const { strict = false, geminiDialect = 'json-schema' } = options;
  if (typeof strict !== 'boolean') throw mustBe('strict', 'true or false', strict);
  if (geminiDialect !== 'json-schema' && geminiDialect !== 'openapi') {
    throw mustBe('geminiDialect', "'json-schema' or 'openapi'", geminiDialect);
  }
}

/** The names that a provider accepts. */
export interface NameRule {
  pattern: RegExp;
  description: string;
}

export const PLAIN_NAMES: NameRule = {
  pattern: /^[\w-]{1,64}$/,
  description: '1 to 64 letters, digits, "_" or "-"',
};

export function checkName(subject: string, name: unknown, rule: NameRule | undefined): void {
  if (typeof name === 'string' && (rule?.pattern.test(name) ?? name !== '')) return;
  throw mustBe(subject, rule?.description ?? 'a string that is not empty', name);
}

/** For limits on a request as a whole, which no one tool is to blame for. */
export function checkRequestLimit(what: string, actual: number, limit: number): void {
  if (actual <= limit) return;
  throw invalidArgument(
    `The provider takes ${limit} ${what} in one request, got ${actual}. Send fewer.`,
  );
}
