import { mustBe } from '@agentrig/internal/arguments';
import type { Provider } from '../types.js';

const PROVIDERS: readonly Provider[] = [
  'openai',
  'openai-responses',
  'azure',
  'anthropic',
  'gemini',
  'bedrock',
  'ollama',
];

export function checkProvider(provider: Provider): void {
  if (PROVIDERS.includes(provider)) return;
  throw mustBe(
    'provider',
    `one of ${PROVIDERS.join(', ')} (compatible vendors are 'openai')`,
    provider,
  );
}
