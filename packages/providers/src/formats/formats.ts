import { mustBe } from '@agentrig/internal/invalid-argument';
import type { Provider } from '../types.js';
import type { WireFormat } from '../wire-format.js';
import { anthropic } from './anthropic/format.js';
import { bedrock } from './bedrock/format.js';
import { gemini } from './gemini/format.js';
import { ollama } from './ollama/format.js';
import { openaiChat } from './openai-chat/format.js';
import { openaiResponses } from './openai-responses/format.js';

export const FORMATS: readonly WireFormat[] = [
  openaiChat,
  openaiResponses,
  anthropic,
  gemini,
  bedrock,
  ollama,
];

/** The formats that a provider answers in. Requests are written in the first. */
export function formatsOf(provider: Provider): readonly [WireFormat, ...WireFormat[]] {
  if (provider === 'azure') return [openaiChat, openaiResponses];
  const format = FORMATS.find(({ name }) => name === provider);
  if (format) return [format];
  const names = FORMATS.map(({ name }) => `'${name}'`).join(', ');
  throw mustBe('provider', `${names} or 'azure' (compatible vendors are 'openai')`, provider);
}
