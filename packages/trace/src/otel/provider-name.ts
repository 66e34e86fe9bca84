/** The conventions' names, by how each stack spells them. The first that fits decides. */
const NAMES: readonly (readonly [spelling: RegExp, name: string])[] = [
  // A platform comes before the makers of the models that it hosts.
  [/vertex/i, 'gcp.vertex_ai'],
  [/bedrock/i, 'aws.bedrock'],
  [/^azure.*inference/i, 'azure.ai.inference'],
  [/^azure/i, 'azure.ai.openai'],
  [/^ibm\b|watsonx/i, 'ibm.watsonx.ai'],
  [/^(google|gemini)/i, 'gcp.gemini'],
  [/^openai(-responses)?$/i, 'openai'],
  [/^anthropic$/i, 'anthropic'],
  [/^x[_-]?ai$/i, 'x_ai'],
  [/^mistral([_-]?ai)?$/i, 'mistral_ai'],
  [/^cohere$/i, 'cohere'],
  [/^deepseek$/i, 'deepseek'],
  [/^groq$/i, 'groq'],
  [/^perplexity$/i, 'perplexity'],
];

/** A provider that the conventions do not list keeps its own name, as they allow. */
export function providerName(provider: unknown): string | undefined {
  if (typeof provider !== 'string') return undefined;
  return NAMES.find(([spelling]) => spelling.test(provider))?.[1] ?? provider;
}
