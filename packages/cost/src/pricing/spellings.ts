/** An id to look up, at one vendor or at whichever the table implies. */
export interface Spelling {
  readonly vendor: string | undefined;
  readonly id: string;
  /** Set when this is the maker's listing, standing in for a reseller that has none. */
  readonly reseller?: string;
}

const GOOGLE_PATH = /^((projects\/[^/]+\/locations\/[^/]+\/)?publishers\/[^/]+\/)?models\//;
/** Looks like a prefix, but is the name under which many hosts sell these, each at its own price. */
const OPEN_WEIGHTS = /^openai\/gpt-oss/;
const MAX_WRAPPERS = 5;

/** Each cuts what does not change the price, and they apply in this order. */
const SUFFIXES: readonly (readonly [suffix: RegExp, kept: string])[] = [
  // A fine-tune's owner and job, at OpenAI and at Azure.
  [/^(ft:[^:]+):.*$|(\.ft)-.+$/, '$1$2'],
  // Bedrock's first version. A second one is another model.
  [/^([a-z-]+\.[a-z].*):0$/, '$1'],
  [/^([a-z-]+\.[a-z].*)-v1$/, '$1'],
  // A listed snapshot may have its own price, so a compact date is first tried with dashes.
  [/(?:-|(?:-v2)?@)(20\d\d)(\d\d)(\d\d)$/, '-$1-$2-$3'],
  [/(-20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])|[-@]latest|@default)$/, ''],
  // Short dates are cut for Gemini alone: elsewhere they name versions with prices of their own.
  [/^(gemini-.+?)-(00\d|(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]|20\d\d))$/, '$1'],
];

/** The ids under which a model may be listed, from the exact one to the barest. */
export function spellingsOf(model: string, vendor: string | undefined): Spelling[] {
  const spellings: Spelling[] = [];
  let next: Spelling | undefined = {
    vendor: vendor === undefined ? undefined : canonicalVendor(vendor),
    id: model.trim().toLowerCase(),
  };
  for (let depth = 0; next && depth <= MAX_WRAPPERS; depth++, next = unwrap(next)) {
    const biller = next.vendor;
    const ids = withoutSuffixes(next.id);
    spellings.push(...ids.map((id) => ({ vendor: biller, id })));
    for (const maker of resoldBy(biller)) {
      spellings.push(...ids.map((id) => ({ vendor: maker, id, reseller: biller })));
    }
  }
  return spellings;
}

/** The vendor that an id names by its prefix or its form, if any. */
export function vendorNamedBy(model: string): string | undefined {
  return unwrap({ vendor: undefined, id: model.trim().toLowerCase() })?.vendor;
}

function withoutSuffixes(id: string): string[] {
  const ids = new Set([id]);
  let shortest = id;
  for (const [suffix, kept] of SUFFIXES) {
    shortest = shortest.replace(suffix, kept);
    ids.add(shortest);
  }
  return [...ids];
}

function unwrap({ vendor, id }: Spelling): Spelling | undefined {
  if (vendor === 'bedrock' || (vendor === undefined && isBedrockId(id))) {
    const inner = unwrapBedrockId(id);
    if (inner !== id) return { vendor: 'bedrock', id: inner };
  }
  if (vendor === undefined && OPEN_WEIGHTS.test(id)) return undefined;
  if (GOOGLE_PATH.test(id)) return { vendor: vendor ?? 'google', id: id.replace(GOOGLE_PATH, '') };
  const [, prefix, separator, inner] = /^([\w-]+)([/:])(.+)$/.exec(id) ?? [];
  if (prefix === undefined || inner === undefined) return undefined;
  // A prefix never overrides the vendor that the caller named, and `llama3:8b` has no prefix.
  const namesVendor = vendor === undefined && separator === '/';
  const isWrapper = namesVendor || prefix === vendor || knownVendor(prefix) !== undefined;
  return isWrapper ? { vendor: vendor ?? canonicalVendor(prefix), id: inner } : undefined;
}

/** The names that SDKs, frameworks and routers give to vendors. */
const VENDOR_NAMES: readonly (readonly [vendor: string, spelling: RegExp])[] = [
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
function knownVendor(name: string): string | undefined {
  const plain = name.replace(/\..*/, '').replaceAll('_', '-');
  return VENDOR_NAMES.find(([, spelling]) => spelling.test(plain))?.[0];
}

/** One name for each vendor, so that `gemini` and `vertex_ai` find the same prices. */
export function canonicalVendor(name: string): string {
  const lowered = name.trim().toLowerCase();
  return knownVendor(lowered) ?? lowered.replace(/\.(chat|completion|responses)$/, '');
}

/** The makers whose models a vendor sells at the maker's standard price, unless it lists its own. */
function resoldBy(vendor: string | undefined): readonly string[] {
  if (vendor === 'azure') return ['openai', 'anthropic', 'deepseek', 'xai', 'moonshot'];
  return vendor === 'google' ? ['anthropic'] : [];
}

const ARN = /^arn:aws[a-z-]*:bedrock:[a-z\d-]*:\d*:(?:inference-profile|foundation-model)\//;
const ROUTE = /^(converse|invoke)\//;
const REGION = /^(global|us|us-gov|eu|apac|au|ca|in|jp)\.(?=[a-z\d]+\.[a-z])/;

/** Bedrock puts the maker first: `anthropic.claude-…`, `us.amazon.nova-…`. */
export function isBedrockId(id: string): boolean {
  return /^[a-z][a-z\d-]+\.[a-z]/.test(id) || ARN.test(id);
}

/** Takes off one of Bedrock's wrappers. An id that has none comes back as it is. */
export function unwrapBedrockId(id: string): string {
  const wrapper = [ARN, ROUTE, REGION].find((pattern) => pattern.test(id));
  if (wrapper) return id.replace(wrapper, '');
  // Replies name the model as its maker does.
  return id.replace(/^claude-/, 'anthropic.$&').replace(/^gpt-/, 'openai.$&');
}

/** Whether `answered` is only the maker's name for the Bedrock id that was `requested`. */
export function isMakersNameFor(requested: string, answered: string): boolean {
  return requested.replace(/-v\d(:\d)?$/, '').endsWith(`.${answered}`);
}
