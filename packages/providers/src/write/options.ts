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
