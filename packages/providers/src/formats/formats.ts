import type { Provider } from '../types.js';
import type { WireFormat } from '../wire-format.js';
import { anthropic } from './anthropic/format.js';
import { bedrock } from './bedrock/format.js';
import { checkProvider } from './check-provider.js';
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

/** The formats that a provider answers in. */
export function formatsOf(provider: Provider): readonly WireFormat[] {
  checkProvider(provider);
  if (provider === 'azure') return [openaiChat, openaiResponses];
  return FORMATS.filter(({ name }) => name === provider);
}
