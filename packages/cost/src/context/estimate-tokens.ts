import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { MessageOutline } from '@agentrig/providers/internal';
import { estimateText } from './estimate-text.js';
import { outlineAnyMessage } from './outline-any-message.js';

/** Counts the tokens in a text, as `countTokens` from `gpt-tokenizer` does. */
export type TokenEstimator = (text: string) => number;

/** How tokens are counted. */
export interface EstimateTokensOptions {
  /** A real tokenizer, to use in place of the built-in estimate. It is given text only. */
  estimator?: TokenEstimator | undefined;
  /**
   * What one image, recording, video or binary document counts as, or a function of the part that
   * holds it. Defaults to 1,600, which suits a large image and is too little for a long PDF.
   */
  mediaTokens?: number | ((part: unknown) => number) | undefined;
}

const DEFAULT_MEDIA_TOKENS = 1600;

/** The role and the delimiters around a message. */
const MESSAGE_TOKENS = 4;

/** The id and the delimiters around a tool call or result. */
const TOOL_TOKENS = 6;

/** Base64 spends four characters on three bytes, and prose about four bytes on a token. */
const ENCRYPTED_CHARACTERS_PER_TOKEN = 16 / 3;

/**
 * Estimates the tokens in a text, a message or a list of messages, without a tokenizer. The
 * estimate follows OpenAI's o200k encoding. Other vendors' counts differ, and the estimate for a
 * short phrase or a rare language can be more than 20% off.
 *
 * It reads the messages of OpenAI, Anthropic, Gemini, Bedrock, Ollama, the AI SDK and LangChain.
 * Anything else, such as a tool's definition, counts as its JSON. Within a message:
 * - An attachment counts as `mediaTokens`, and an inline text file as its decoded text.
 * - Base64 that a tool returns as a string counts as text, since the provider bills it that way.
 * - Signatures, cache markers and metadata count as nothing.
 *
 * It adds 4 tokens per message, 6 per tool call or result, and 3 per 16 characters of encrypted
 * content. These three are allowances, and were not measured against a bill.
 *
 * @example
 * estimateTokens('How many tokens is this?');
 * estimateTokens([{ role: 'user', content: 'Hello' }], { estimator: countTokens });
 */
export function estimateTokens(
  textOrMessages: unknown,
  options: EstimateTokensOptions = {},
): number {
  if (typeof options === 'function') throw mustBe('options', 'an object: { estimator }', options);
  const counter = new TokenCounter(options);
  if (typeof textOrMessages === 'string') return Math.ceil(counter.text(textOrMessages));
  const messages: unknown[] = Array.isArray(textOrMessages) ? textOrMessages : [textOrMessages];
  let tokens = 0;
  for (const message of messages) {
    if (typeof readProperty(message, 'then') === 'function') {
      throw mustBe('Each message', 'a text or an object', message);
    }
    if (message != null) tokens += counter.message(outlineAnyMessage(message));
  }
  return tokens;
}

/** Counts texts and outlined messages in the way that the options ask for. */
export class TokenCounter {
  readonly #estimator: TokenEstimator;
  readonly #mediaTokens: (part: unknown) => number;

  constructor({
    estimator = estimateText,
    mediaTokens = DEFAULT_MEDIA_TOKENS,
  }: EstimateTokensOptions) {
    if (typeof estimator !== 'function') {
      throw mustBe('estimator', 'a function from a text to its number of tokens', estimator);
    }
    if (typeof mediaTokens !== 'function') checkedTokens('mediaTokens', mediaTokens);
    this.#estimator = estimator;
    this.#mediaTokens = typeof mediaTokens === 'function' ? mediaTokens : () => mediaTokens;
  }

  text(text: string): number {
    return checkedTokens("The estimator's result", this.#estimator(text));
  }

  message({ texts, media, calls, results, encryptedLength }: MessageOutline): number {
    let tokens = MESSAGE_TOKENS + TOOL_TOKENS * (calls.length + results.length);
    for (const text of texts) tokens += this.text(text);
    for (const part of media) {
      tokens += checkedTokens('The result of mediaTokens', this.#mediaTokens(part));
    }
    return Math.ceil(tokens + encryptedLength / ENCRYPTED_CHARACTERS_PER_TOKEN);
  }
}

/** NaN compares false with every limit, so it must not get into a sum. */
export function checkedTokens(name: string, value: number): number {
  if (!Number.isFinite(value) || value < 0) throw mustBe(name, 'a number of at least 0', value);
  return value;
}
