import type { Provider } from '../../types.js';

/** What the address and body of an HTTP request say about the model call that it makes. */
export interface CallIdentity {
  provider: Exclude<Provider, 'azure'>;
  model: string | undefined;
  stream: boolean;
}

const GEMINI_PATH = /\/([^/]+):(generateContent|streamGenerateContent)$/;
const BEDROCK_PATH = /\/model\/(.+)\/(converse|converse-stream)$/;
const AZURE_DEPLOYMENT = /\/deployments\/([^/]+)\//;

/** Goes by the end of the path, since gateways and compatible vendors change all that precedes it. */
export function identifyCall(url: URL, body: Record<string, unknown>): CallIdentity | undefined {
  const path = url.pathname;
  const named = typeof body.model === 'string' ? body.model : undefined;
  const stream = body.stream === true;

  if (path.endsWith('/chat/completions')) {
    return { provider: 'openai', model: named ?? AZURE_DEPLOYMENT.exec(path)?.[1], stream };
  }
  if (path.endsWith('/responses')) return { provider: 'openai-responses', model: named, stream };
  if (path.endsWith('/messages') && Array.isArray(body.messages)) {
    return { provider: 'anthropic', model: named, stream };
  }
  if (path.endsWith('/api/chat')) {
    return { provider: 'ollama', model: named, stream: body.stream !== false };
  }

  const [, geminiModel, method] = GEMINI_PATH.exec(path) ?? [];
  if (geminiModel) {
    return { provider: 'gemini', model: geminiModel, stream: method !== 'generateContent' };
  }
  const [, bedrockModel, action] = BEDROCK_PATH.exec(path) ?? [];
  if (bedrockModel) {
    const model = decodeURIComponent(bedrockModel);
    return { provider: 'bedrock', model, stream: action !== 'converse' };
  }
  return undefined;
}
