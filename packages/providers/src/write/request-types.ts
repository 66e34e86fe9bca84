import type { Provider } from '../types.js';

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type Schema = { [keyword: string]: Json };
type ObjectSchema = { type: 'object' };
type Label = { name: string; description?: string };
type NamedSchema = { name: string; schema: Schema; strict: boolean };

/** Azure's requests are written for Chat Completions. */
type For<
  P extends Provider,
  Table extends Record<Exclude<Provider, 'azure'>, unknown>,
> = Table[P extends 'azure' ? 'openai' : P];

/** One tool, as the provider's SDK types it. */
export type ToolSpec<P extends Provider = Provider> = For<
  P,
  {
    openai: { type: 'function'; function: Label & { parameters: Schema; strict?: boolean } };
    'openai-responses': Label & { type: 'function'; parameters: Schema; strict: boolean };
    anthropic: Label & { input_schema: ObjectSchema; strict?: boolean };
    gemini: Label & { parametersJsonSchema?: Schema; parameters?: object };
    bedrock: { toolSpec: Label & { inputSchema: { json: Schema }; strict?: boolean } };
    ollama: { type: 'function'; function: Label & { parameters: ObjectSchema } };
  }
>;

/** The value of a request's `tools` field. */
export type ToolSpecs<P extends Provider = Provider> = P extends 'gemini'
  ? { functionDeclarations: ToolSpec<P>[] }[]
  : ToolSpec<P>[];

/** A message, or for the Responses API an input item, that carries tool results. */
export type ToolResultMessage<P extends Provider = Provider> = For<
  P,
  {
    openai: { role: 'tool'; tool_call_id: string; content: string };
    'openai-responses': { type: 'function_call_output'; call_id: string; output: string };
    anthropic: {
      role: 'user';
      content: { type: 'tool_result'; tool_use_id: string; content: string; is_error?: boolean }[];
    };
    gemini: {
      role: 'user';
      parts: {
        functionResponse: { id?: string; name: string; response: { output?: Json; error?: Json } };
      }[];
    };
    bedrock: {
      role: 'user';
      content: {
        toolResult: { toolUseId: string; content: { text: string }[]; status?: 'error' };
      }[];
    };
    ollama: { role: 'tool'; content: string; tool_name: string; tool_call_id?: string };
  }
>;

/** The request fields that ask for structured output. */
export type ResponseFormatFields<P extends Provider = Provider> = For<
  P,
  {
    openai: { response_format: { type: 'json_schema'; json_schema: NamedSchema } };
    'openai-responses': { text: { format: { type: 'json_schema' } & NamedSchema } };
    anthropic: { output_config: { format: { type: 'json_schema'; schema: Schema } } };
    gemini: {
      responseMimeType: 'application/json';
      responseJsonSchema?: Schema;
      responseSchema?: object;
    };
    bedrock: {
      outputConfig: {
        textFormat: {
          type: 'json_schema';
          structure: { jsonSchema: { name: string; schema: string } };
        };
      };
    };
    ollama: { format: Schema };
  }
>;
