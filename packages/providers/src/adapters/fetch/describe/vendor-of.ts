const HOSTS: readonly (readonly [vendor: string, host: RegExp])[] = [
  ['openai', /(^|\.)api\.openai\.com$/],
  ['azure', /\.(openai|cognitiveservices|ai)\.azure\.(com|us)$/],
  ['anthropic', /^api\.anthropic\.com$/],
  ['google', /\.googleapis\.com$/],
  ['bedrock', /(^|\.)bedrock[\w.-]*\.(amazonaws\.com|api\.aws)$/],
  ['groq', /^api\.groq\.com$/],
  ['mistral', /\.mistral\.ai$/],
  ['deepseek', /^api\.deepseek\.com$/],
  ['xai', /(^|\.)api\.x\.ai$/],
  ['cohere', /^api\.cohere\.(ai|com)$/],
  ['moonshot', /^api\.moonshot\.(ai|cn)$/],
  ['together', /^api\.together\.(ai|xyz)$/],
  ['fireworks', /^api\.fireworks\.ai$/],
  ['cerebras', /^api\.cerebras\.ai$/],
  ['perplexity', /^api\.perplexity\.ai$/],
  ['deepinfra', /^api\.deepinfra\.com$/],
  ['openrouter', /(^|\.)openrouter\.ai$/],
];

/** Behind a proxy, a path that only one vendor has still tells. */
const PATHS: readonly (readonly [vendor: string, path: RegExp])[] = [
  ['azure', /\/openai\/deployments\//],
  ['google', /\/models\/[^/]+:\w+$/],
  ['bedrock', /\/model\/.+\/(converse|invoke)[\w-]*$/],
  ['ollama', /\/api\/(chat|embed|embeddings)$/],
];

const OLLAMA_PORT = '11434';

/** Who bills a request to this address, if that is known. */
export function vendorOf({ hostname, pathname, port }: URL): string | undefined {
  const [vendor] =
    HOSTS.find(([, host]) => host.test(hostname)) ??
    PATHS.find(([, path]) => path.test(pathname)) ??
    [];
  return vendor ?? (port === OLLAMA_PORT ? 'ollama' : undefined);
}
