import type { ModelRequest } from '@agentrig/internal/model-layer';
import { asFields, asList, asText, type Fields } from '../../../fields.js';
import type { FormatName } from '../../../wire-format.js';

type ChatInput = Pick<
  ModelRequest,
  'messages' | 'specs' | 'maxOutputTokens' | 'serviceTier' | 'toolNames'
>;

/** Anthropic defines these tools, but the application runs them. */
const ANTHROPIC_CLIENT_TOOL = /^(custom|bash|text_editor|computer|memory)(_|$)/;

/** Where each format's request keeps what is billed, its output limit and its tools. */
export const CHAT_INPUTS: Record<FormatName, (body: Fields) => ChatInput> = {
  openai: (body) => ({
    messages: all(body.messages),
    specs: all(body.tools, body.functions, body.response_format),
    maxOutputTokens: limit(body.max_completion_tokens ?? body.max_tokens, body.n),
    serviceTier: asText(body.service_tier) || undefined,
    toolNames: names(all(body.functions, ...pluck(body.tools, 'function', 'custom'))),
  }),

  'openai-responses': (body) => ({
    messages: all(body.instructions, body.input),
    specs: all(body.tools, asFields(body.text).format),
    maxOutputTokens: limit(body.max_output_tokens),
    serviceTier: asText(body.service_tier) || undefined,
    toolNames: names(asList(body.tools).flatMap((tool) => tool.tools ?? tool)),
  }),

  anthropic: (body) => ({
    messages: all(body.system, body.messages),
    specs: all(body.tools, body.output_format, asFields(body.output_config).format),
    maxOutputTokens: limit(body.max_tokens),
    toolNames: names(
      asList(body.tools).filter(({ type }) => ANTHROPIC_CLIENT_TOOL.test(asText(type ?? 'custom'))),
    ),
  }),

  gemini(body) {
    const config = asFields(body.generationConfig ?? body.generation_config);
    return {
      messages: all(body.systemInstruction, body.system_instruction, body.contents),
      specs: all(body.tools, config.responseSchema, config.responseJsonSchema),
      maxOutputTokens: limit(
        config.maxOutputTokens ?? config.max_output_tokens,
        config.candidateCount,
      ),
      serviceTier: asText(body.serviceTier).toLowerCase() || undefined,
      toolNames: names(all(...pluck(body.tools, 'functionDeclarations', 'function_declarations'))),
    };
  },

  bedrock(body) {
    const { tools } = asFields(body.toolConfig);
    return {
      messages: all(body.system, body.messages),
      specs: all(tools, body.outputConfig),
      maxOutputTokens: limit(asFields(body.inferenceConfig).maxTokens),
      serviceTier: asText(asFields(body.serviceTier).type) || undefined,
      toolNames: names(pluck(tools, 'toolSpec')),
    };
  },

  ollama: (body) => ({
    messages: all(body.messages),
    specs: all(body.tools, body.format),
    maxOutputTokens: limit(asFields(body.options).num_predict),
    toolNames: names(pluck(body.tools, 'function')),
  }),
};

/** One list of values that may each be a list, one item or missing. */
export function all(...values: unknown[]): unknown[] {
  return values.flat().filter((value) => value != null);
}

/** The limit holds for each choice. Ollama writes "no limit" as a negative number. */
export function limit(tokens: unknown, choices?: unknown): number | undefined {
  return isCount(tokens) ? tokens * (isCount(choices) ? choices : 1) : undefined;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) > 0;
}

function pluck(items: unknown, ...keys: string[]): unknown[] {
  return asList(items).flatMap((item) => keys.map((key) => item[key]));
}

function names(tools: unknown[]): string[] {
  return asList(tools).flatMap(({ name }) => asText(name) || []);
}
