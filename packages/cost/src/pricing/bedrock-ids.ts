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
