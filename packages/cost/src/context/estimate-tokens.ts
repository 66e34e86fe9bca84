import { mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import { outlineAnyMessage } from './shapes/outline-any-message.js';
import { type EstimateTokensOptions, TokenCounter } from './token-counter.js';

/**
 * Estimates how many tokens a text, a message or a list of messages takes, without a tokenizer.
 * The estimate follows OpenAI's o200k encoding.
 *
 * Messages may be any provider's, the AI SDK's or LangChain's. Anything else, such as a tool's
 * spec, is counted as its JSON. Media count as `mediaTokens` each, never as their base64 text.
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
