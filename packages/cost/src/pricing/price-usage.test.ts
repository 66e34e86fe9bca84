import { findPrice, priceUsage, UnknownModelError } from '@agentrig/cost';
import { describe, expect, it } from 'vitest';

const usage = { inputTokens: 1000, outputTokens: 100 };
const million = { inputTokens: 1_000_000, outputTokens: 0 };

describe('rates', () => {
  it('gives the decimal amount, with no floating-point noise', () => {
    expect(priceUsage('gpt-4o', { inputTokens: 1200, outputTokens: 240 })).toBe(0.0054);
  });

  it('bills each input token once, at the rate of its kind', () => {
    const cached = { cacheReadTokens: 4000, cacheWriteTokens: 3000, cacheWrite1hTokens: 1000 };
    // 3,000 at $1, 4,000 at $0.10, 2,000 at $1.25 and 1,000 at $2.
    expect(
      priceUsage('claude-haiku-4-5', { inputTokens: 10_000, outputTokens: 0, ...cached }),
    ).toBe(0.0079);
  });

  it('does not add reasoning to the output that includes it', () => {
    expect(priceUsage('o3', { ...usage, reasoningTokens: 80 })).toBe(priceUsage('o3', usage));
  });

  it('moves the whole call to the long-context rates one token past the threshold', () => {
    expect(priceUsage('gemini-2.5-pro', { inputTokens: 200_000, outputTokens: 1000 })).toBe(0.26);
    expect(priceUsage('gemini-2.5-pro', { inputTokens: 200_001, outputTokens: 1000 })).toBe(
      0.5150025,
    );
  });

  it.each([
    ['standard', 1.25],
    ['default', 1.25],
    ['batch', 0.625],
    ['flex', 0.625],
    ['priority', 2.5],
  ] as const)('prices the %s tier', (serviceTier, usd) => {
    expect(priceUsage('gpt-5', million, { serviceTier })).toBe(usd);
  });

  it.each([
    ['gpt-4o', undefined, 'flex'],
    ['gpt-5', 'azure', 'priority'],
  ] as const)(
    'does not pass off the standard price of %s at %s as %s',
    (model, vendor, serviceTier) => {
      expect(() => priceUsage(model, usage, { vendor, serviceTier })).toThrow(
        `No ${serviceTier} price is known for '${model}'`,
      );
    },
  );

  it.each([
    ['o3', '2025-06-09T23:59:59.999Z', 10],
    ['o3', '2025-06-10T00:00:00Z', 2],
    ['gemini-3.6-flash', '2026-12-31T23:59:59Z', 0.75],
    ['gemini-3.6-flash', '2027-01-01T00:00:00Z', 1.5],
    ['deepseek-chat', '2026-12-25T00:29:59Z', 0.135],
    ['deepseek-chat', '2026-12-25T00:30:00Z', 0.27],
    ['deepseek-chat', '2026-12-25T16:30:00Z', 0.135],
  ])('prices %s as of %s', (model, time, usd) => {
    expect(priceUsage(model, million, { at: new Date(time) })).toBe(usd);
  });
});

describe('spellings', () => {
  const sonnet = 'anthropic.claude-sonnet-4-5-20250929-v1:0';

  it.each([
    [' GPT-4o ', undefined, 'gpt-4o'],
    ['openai/gpt-4o', undefined, 'gpt-4o'],
    ['openai:gpt-4o', undefined, 'gpt-4o'],
    ['gpt-4o', 'openai.responses', 'gpt-4o'],
    ['gpt-4o-2027-02-01', undefined, 'gpt-4o'],
    ['gpt-4o-2024-05-13', undefined, 'gpt-4o-2024-05-13'],
    ['azure/gpt-4o-20240513', undefined, 'gpt-4o-2024-05-13'],
    ['o3', 'azure', 'azure/o3-2025-04-16'],
    ['ft:gpt-4o-mini-2024-07-18:acme:support:9x', undefined, 'ft:gpt-4o-mini'],
    ['claude-3-5-sonnet-latest', undefined, 'claude-3-5-sonnet'],
    ['anthropic/claude-opus-4.5', undefined, 'claude-opus-4-5'],
    ['claude-3-5-sonnet-v2@20241022', 'vertex_ai', 'google/claude-3-5-sonnet'],
    ['claude-haiku-4-5@20251001', 'vertex', 'claude-haiku-4-5'],
    ['gemini/gemini-2.5-pro-preview-05-06', undefined, 'gemini-2.5-pro'],
    ['gemini-2.5-pro-preview-tts', undefined, 'gemini-2.5-pro-tts'],
    ['models/gemini-1.5-pro-002', 'gemini', 'gemini-1.5-pro'],
    [
      'projects/p/locations/eu/publishers/google/models/gemini-2.5-flash',
      undefined,
      'gemini-2.5-flash',
    ],
    [`eu.${sonnet}`, undefined, sonnet],
    [`bedrock/converse/us.${sonnet}`, undefined, sonnet],
    [`arn:aws:bedrock:us-east-1::foundation-model/${sonnet}`, undefined, sonnet],
    [
      `arn:aws:bedrock:eu-west-1:123456789012:inference-profile/global.${sonnet}`,
      undefined,
      `global.${sonnet}`,
    ],
    ['claude-sonnet-4-5-20250929', 'amazon-bedrock', sonnet],
    [
      'global.anthropic.claude-opus-4-5-20251101-v1:0',
      'bedrock',
      'global.anthropic.claude-opus-4-5-v1:0',
    ],
    ['openai/gpt-oss-120b', 'groq', 'groq/openai/gpt-oss-120b'],
    ['groq/openai/gpt-oss-120b', undefined, 'groq/openai/gpt-oss-120b'],
    ['llama-3.1-8b-instant', undefined, 'llama-3.1-8b-instant'],
    ['x-ai/grok-4-latest', undefined, 'grok-4-0709'],
  ])('finds %s at %s', (model, vendor, id) => {
    expect(findPrice(model, { vendor })?.id).toBe(id);
  });

  it.each([
    ['gpt-4o-mini-ultra', undefined],
    ['gpt-4o-2024-13-01', undefined],
    ['gpt-4o-v1', undefined],
    ['gpt-5-nano-pro', undefined],
    ['claude-opus-4-10', undefined],
    ['claude-opus-4.6-fast', undefined],
    ['gemini-2.5-pro-max', undefined],
    ['gemini-2.5-flash-8', undefined],
    ['mistral-large-2402', undefined],
    ['us.amazon.nova-lite-v2:0', undefined],
    ['mars.amazon.nova-lite-v1:0', 'bedrock'],
    ['arn:aws:bedrock:us-east-1:123456789012:provisioned-model/amazon.nova-lite-v1:0', 'bedrock'],
    ['deepseek-r1:8b', undefined],
    ['openai/gpt-oss-120b', undefined],
    ['phi-4', undefined],
    ['whisper-1', undefined],
    ['acme/gpt-4o', undefined],
    ['openrouter/openai/gpt-4o', undefined],
    ['anthropic/gpt-4o', undefined],
    ['gpt-4o', 'groq'],
    ['gpt-4o', 'constructor'],
    ['__proto__', undefined],
    ['toString', undefined],
  ])('has no price for %s at %s', (model, vendor) => {
    expect(() => priceUsage(model, usage, { vendor })).toThrow(UnknownModelError);
  });

  it('knows context windows', () => {
    expect(findPrice('openai/gpt-4o-2024-08-06')?.contextWindow).toBe(128_000);
  });

  it('names near models and the line to add', () => {
    expect(() => priceUsage('gpt4o-mini', usage)).toThrow(
      /Did you mean 'gpt-4o-mini'.*registerPrice\('gpt4o-mini', { input: INPUT_USD, output: OUTPUT_USD }\)$/,
    );
    expect(() => priceUsage('qwen/qwen3-32b', usage)).toThrow("Did you mean 'groq/qwen/qwen3-32b'");
    expect(() => priceUsage("it's", usage, { vendor: 'x' })).toThrow(`registerPrice("x/it's", `);
  });

  it('is found inside the errors of frameworks', () => {
    const error = new UnknownModelError('m');
    expect(UnknownModelError.find(new Error('wrapped', { cause: error }))).toBe(error);
  });
});

describe('bad arguments', () => {
  const refusal = (message: string): unknown =>
    expect.objectContaining({
      code: 'AGENTRIG_INVALID_ARGUMENT',
      message: expect.stringContaining(message),
    });

  it.each<[unknown, string]>([
    [undefined, 'the provider reported none'],
    [null, 'usage must be an object'],
    [{}, 'usage.inputTokens must be'],
    [{ ...usage, inputTokens: Number.NaN }, 'got NaN'],
    [{ ...usage, outputTokens: -1 }, 'usage.outputTokens must be'],
    [{ ...usage, outputTokens: '100' }, 'got "100"'],
    [{ ...usage, cacheReadTokens: Number.POSITIVE_INFINITY }, 'got Infinity'],
    [{ ...usage, cacheReadTokens: 600, cacheWriteTokens: 600 }, '(1200) is more than inputTokens'],
    [{ ...usage, cacheWrite1hTokens: 1 }, 'more than cacheWriteTokens'],
    [{ ...usage, reasoningTokens: 101 }, 'more than outputTokens'],
    [{ prompt_tokens: 1, completion_tokens: 1 }, 'normalizeUsage'],
    [{ input_tokens: 1, output_tokens: 1 }, 'normalizeUsage'],
    [{ promptTokenCount: 1 }, 'normalizeUsage'],
    [{ prompt_eval_count: 1 }, 'normalizeUsage'],
    [{ id: 'chatcmpl-1', usage }, 'normalizeUsage'],
    [{ ...usage, totalTokens: 1100, cacheReadInputTokens: 500 }, 'normalizeUsage'],
    [{ ...usage, inputTokenDetails: { cacheReadTokens: 500 } }, 'inputTokenDetails'],
  ])('refuses the usage %j', (given, message) => {
    expect(() => priceUsage('gpt-4o', given as never)).toThrow(refusal(message));
  });

  it.each<[unknown, string]>([
    [{ serviceTier: 'bacth' }, 'serviceTier must be one of'],
    [{ serviceTier: 'input' }, 'serviceTier must be one of'],
    [{ at: new Date('never') }, 'at must be a valid Date'],
    [{ at: '2026-01-01' }, 'at must be a valid Date'],
    [{ vendor: '' }, 'vendor must be'],
    [{ provider: 'groq' }, 'no option "provider"'],
    ['groq', 'options must be'],
  ])('refuses the options %j', (options, message) => {
    expect(() => priceUsage('gpt-4o', usage, options as never)).toThrow(refusal(message));
  });

  it.each([undefined, '', 'x'.repeat(1e6)])('refuses what cannot be an id', (model) => {
    expect(() => priceUsage(model as never, usage)).toThrow(refusal('model must be'));
  });
});
