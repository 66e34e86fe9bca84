import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';

/** JSON Schema, or a Standard Schema that can give its JSON Schema, as Zod 4 and ArkType do. */
export type SchemaSource = object;

/** What the model is told about a tool. */
export interface ToolSpecSource {
  name: string;
  description?: string | undefined;
  /** The schema of the arguments, which are an object. Default: no arguments. */
  schema?: SchemaSource | undefined;
}

/** Options of `toolSpec` and `toolSpecs`. */
export interface ToolSpecOptions {
  /**
   * Has the provider hold the model to the schema, which is rewritten into the subset that it
   * enforces. Gemini and Ollama have no such switch. Default: `false`.
   */
  strict?: boolean | undefined;
  /** Which of Gemini's two schema fields to use. Default: `'json-schema'`. */
  geminiDialect?: 'json-schema' | 'openapi' | undefined;
}

/** Options of `responseFormat`. */
export interface ResponseFormatOptions extends Pick<ToolSpecOptions, 'geminiDialect'> {
  /** The schema's name, for OpenAI and Bedrock. Default: `'response'`. */
  name?: string | undefined;
  /** `false` sends OpenAI the schema as it is, as guidance only. Default: `true`. */
  strict?: boolean | undefined;
}

/** Options of `toolResultMessages`. */
export interface ToolResultOptions {
  /** On Bedrock, failures are flagged only if this names Claude or Nova: others reject the flag. */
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
