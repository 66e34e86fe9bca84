import { FORMAT_NAMES, FORMATS } from '../../formats/formats.js';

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

const OLLAMA_PORT = '11434';

/** Who bills a request to this address, if that is known. */
export function vendorOf({ hostname, pathname, port }: URL): string | undefined {
  const [vendor] = HOSTS.find(([, host]) => host.test(hostname)) ?? [];
  if (vendor) return vendor;
  const paths = FORMAT_NAMES.map((name) => FORMATS[name].requests.vendorPath);
  const byPath = paths.find((path) => path?.pattern.test(pathname));
  return byPath?.vendor ?? (port === OLLAMA_PORT ? 'ollama' : undefined);
}

/** Tells apart the APIs that Google and Azure each bill for. Behind a proxy, only the path shows it. */
export function platformOf(url: URL): string | undefined {
  const { hostname, pathname } = url;
  if (/aiplatform\b.*\.googleapis\.com$/.test(hostname)) return 'vertex';
  if (/\/publishers\/[^/]+\/models\//.test(pathname)) return 'vertex';
  const isInference = /\.ai\.azure\.(com|us)$/.test(hostname) && !pathname.startsWith('/openai/');
  return isInference ? 'azure-inference' : undefined;
}

const APIS_BY_PATH: readonly (readonly [api: string, path: RegExp])[] = [
  ['cohere', /\/v[12]\/(chat|embed|generate)$|\/v2\/rerank$/],
  ['openai', /\/(embeddings|completions|responses\/compact|(audio|images)\/\w+)$/],
];

/** Whose API an endpoint at an unknown host follows. It says nothing of who bills. */
export function apiByPath(path: string): string | undefined {
  return APIS_BY_PATH.find(([, pattern]) => pattern.test(path))?.[0];
}
