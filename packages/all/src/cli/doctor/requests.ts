// The requests of the live check, in each wire format.

import { type ToolSpecSource, toolSpecs } from '@agentrig/providers';

/** Many models reason by default, even ahead of a one-word answer, and that counts as output. */
export const MAX_OUTPUT_TOKENS = 1024;
/** These refuse `max_tokens`. Other servers may ignore its successor, and then have no limit. */
const OPENAI_MODELS = /\b(gpt-\d|o\d\b)/;
/** In Chat Completions, these refuse tools unless their reasoning is turned off. */
const NO_TOOLS_WHILE_REASONING = /\bgpt-(5\.6|6-luna|6-sol)\b/;

export const FORMAT_NAMES = ['openai', 'openai-responses', 'anthropic', 'gemini'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export interface Question {
  /** Each is a message from the user. */
  readonly prompts: readonly string[];
  readonly stream?: true;
  readonly tool?: ToolSpecSource;
}

/** A model, and how to reach it. */
export interface Endpoint {
  readonly format: FormatName;
  readonly baseUrl: URL;
  readonly model: string;
  readonly key: string | undefined;
}

interface Draft {
  readonly path: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: object;
}

const DRAFTS: Record<FormatName, (endpoint: Endpoint, question: Question) => Draft> = {
  openai: ({ model, key }, { prompts, stream, tool }) => ({
    path: '/chat/completions',
    headers: bearer(key),
    body: {
      model,
      messages: userMessages(prompts),
      [OPENAI_MODELS.test(model) ? 'max_completion_tokens' : 'max_tokens']: MAX_OUTPUT_TOKENS,
      stream,
      stream_options: stream && { include_usage: true },
      tools: tool && toolSpecs('openai', [tool]),
      reasoning_effort: tool && NO_TOOLS_WHILE_REASONING.test(model) ? 'none' : undefined,
    },
  }),

  'openai-responses': ({ model, key }, { prompts, stream, tool }) => ({
    path: '/responses',
    headers: bearer(key),
    body: {
      model,
      input: userMessages(prompts),
      max_output_tokens: MAX_OUTPUT_TOKENS,
      store: false,
      stream,
      tools: tool && toolSpecs('openai-responses', [tool]),
    },
  }),

  anthropic: ({ model, key }, { prompts, stream, tool }) => ({
    path: '/messages',
    headers: { 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) },
    body: {
      model,
      messages: userMessages(prompts),
      max_tokens: MAX_OUTPUT_TOKENS,
      stream,
      tools: tool && toolSpecs('anthropic', [tool]),
    },
  }),

  gemini: ({ model, key }, { prompts, stream, tool }) => ({
    path: `/models/${model.replace(/^models\//, '')}:${stream ? 'streamGenerateContent' : 'generateContent'}`,
    query: stream && { alt: 'sse' },
    headers: { ...(key && { 'x-goog-api-key': key }) },
    body: {
      contents: prompts.map((text) => ({ role: 'user', parts: [{ text }] })),
      generationConfig: { maxOutputTokens: MAX_OUTPUT_TOKENS },
      tools: tool && toolSpecs('gemini', [tool]),
    },
  }),
};

/** The arguments for `fetch`. */
export function requestFor(endpoint: Endpoint, question: Question): [URL, RequestInit] {
  const draft = DRAFTS[endpoint.format](endpoint, question);
  const url = withPath(endpoint.baseUrl, draft.path);
  for (const [name, value] of Object.entries(draft.query ?? {})) url.searchParams.set(name, value);
  const headers = { 'content-type': 'application/json', ...draft.headers };
  return [url, { method: 'POST', headers, body: JSON.stringify(draft.body) }];
}

/** A copy of `base`, with `ending` added to its path. */
export function withPath(base: URL, ending: string): URL {
  return Object.assign(new URL(base), { pathname: base.pathname.replace(/\/+$/, '') + ending });
}

function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

function userMessages(prompts: readonly string[]): object[] {
  return prompts.map((content) => ({ role: 'user', content }));
}
