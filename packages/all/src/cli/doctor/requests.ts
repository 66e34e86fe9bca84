// The requests of the live check, in each wire format.

import { findPrice } from '@agentrig/cost';
import { type ToolSpecSource, toolSpecs } from '@agentrig/providers';

/** Leaves room for a little reasoning ahead of a one-word answer. */
export const MAX_OUTPUT_TOKENS = 256;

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
  /** Left out if the base URL ends with it, since clients differ on whether it should. */
  readonly version?: string;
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
      [chatLimitField(model)]: MAX_OUTPUT_TOKENS,
      stream,
      stream_options: stream && { include_usage: true },
      tools: tool && toolSpecs('openai', [tool]),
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
    version: '/v1',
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
    version: '/v1beta',
    path: `/models/${model}:${stream ? 'streamGenerateContent' : 'generateContent'}`,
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
  const url = withPath(endpoint.baseUrl, draft.version);
  url.pathname = withoutTrailingSlash(url.pathname) + draft.path;
  for (const [name, value] of Object.entries(draft.query ?? {})) url.searchParams.set(name, value);
  const headers = { 'content-type': 'application/json', ...draft.headers };
  return [url, { method: 'POST', headers, body: JSON.stringify(draft.body) }];
}

/** A copy of `base` whose path ends with `ending`, which is added unless it is there. */
export function withPath(base: URL, ending = ''): URL {
  const path = withoutTrailingSlash(base.pathname);
  return Object.assign(new URL(base), { pathname: path.endsWith(ending) ? path : path + ending });
}

function withoutTrailingSlash(path: string): string {
  return path.replace(/\/+$/, '');
}

/** OpenAI's newer models refuse the older name, and many other servers ignore the newer one. */
function chatLimitField(model: string): string {
  return findPrice(model)?.vendor === 'openai' ? 'max_completion_tokens' : 'max_tokens';
}

function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

function userMessages(prompts: readonly string[]): object[] {
  return prompts.map((content) => ({ role: 'user', content }));
}
