/** The names that SDKs, frameworks and routers give to vendors. */
const SPELLINGS: readonly (readonly [vendor: string, spelling: RegExp])[] = [
  ['openai', /^(text-completion-)?openai(-responses)?$/],
  ['azure', /^azure(-openai|-ai|-text)?$/],
  ['anthropic', /^anthropic$/],
  ['google', /^(google|gemini|google-genai|(google-)?vertex(-?ai)?(-[a-z\d]+-models)?)$/],
  ['bedrock', /^(aws|(amazon-|aws-)?bedrock(-converse)?)$/],
  ['groq', /^groq$/],
  ['mistral', /^mistral(ai)?$/],
  ['deepseek', /^deepseek$/],
  ['xai', /^x-?ai$/],
  ['cohere', /^cohere(-chat)?$/],
  ['moonshot', /^moonshot(ai)?$/],
  ['ollama', /^ollama(-chat)?$/],
  ['together', /^together(-?ai)?$/],
  ['fireworks', /^fireworks(-ai)?$/],
];

/** Our name for a vendor, if we know it. The AI SDK adds an API after a dot: `openai.chat`. */
export function knownVendor(name: string): string | undefined {
  const plain = name.replace(/\..*/, '').replaceAll('_', '-');
  return SPELLINGS.find(([, spelling]) => spelling.test(plain))?.[0];
}

/** One name for each vendor, so that `gemini` and `vertex_ai` find the same prices. */
export function canonicalVendor(name: string): string {
  const lowered = name.trim().toLowerCase();
  return knownVendor(lowered) ?? lowered.replace(/\.(chat|completion|responses)$/, '');
}

/** The makers whose models a vendor sells at the maker's standard price, unless it lists its own. */
export function resoldBy(vendor: string | undefined): readonly string[] {
  if (vendor === 'azure') return ['openai', 'anthropic', 'deepseek', 'xai', 'moonshot'];
  return vendor === 'google' ? ['anthropic'] : [];
}
