import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';

const million = { inputTokens: 1_000_000, outputTokens: 0 };
let cost: typeof import('@agentrig/cost');

// The table is global, so each test gets a fresh copy of the package.
beforeEach(async () => {
  vi.resetModules();
  cost = await import('@agentrig/cost');
});

function inputRate(model: string, vendor?: string): number {
  return cost.priceUsage(model, million, { vendor });
}

describe('PRICES', () => {
  it('lists every entry under a key that finds it', () => {
    const keys = Object.keys(cost.PRICES);
    expect(keys.length).toBeGreaterThan(400);
    expect(keys.filter((key) => cost.findPrice(key)?.id !== key)).toEqual([]);
  });

  it('holds no price of zero, and no inherited name', () => {
    const free = Object.values(cost.PRICES).filter(
      (price) =>
        !(
          price.input ||
          price.perSearch ||
          price.perImage ||
          price.perCharacter ||
          price.perSecond
        ),
    );
    expect(free).toEqual([]);
    expect(cost.PRICES.constructor).toBeUndefined();
  });

  it('refuses an assignment, which the matcher would not see', () => {
    expect(() => Object.assign(cost.PRICES, { 'gpt-4o': { input: 0, output: 0 } })).toThrow(
      TypeError,
    );
    expect(() => Object.assign(cost.PRICES['gpt-4o'] ?? {}, { input: 0 })).toThrow(TypeError);
  });
});

describe('registerPrice', () => {
  it.each([
    ['Acme-1', undefined],
    ['acme/large', undefined],
    ['large', 'Acme'],
    ['gemini-9', 'gemini'],
    ['claude-9', 'anthropic.messages'],
    ['__proto__', undefined],
    ['arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2', 'bedrock'],
  ])('the line in the error for %s at %s fixes it', (model, vendor) => {
    let line = '';
    try {
      inputRate(model, vendor);
    } catch (error) {
      line = String(error).replace(/.*: (?=registerPrice)/, '');
    }
    new Function('registerPrice', 'INPUT_USD', 'OUTPUT_USD', line)(cost.registerPrice, 7, 9);

    expect(inputRate(model, vendor)).toBe(7);
  });

  it('overrides a listed model in all its spellings, but not a snapshot with its own price', () => {
    expect(inputRate('gpt-4o-2024-08-06')).toBe(2.5);
    cost.registerPrice('gpt-4o', { input: 2, output: 8 });
    cost.registerPrice('gpt-4', { input: 20, output: 40 });

    expect(inputRate('openai/gpt-4o-2024-08-06')).toBe(2);
    expect(inputRate('gpt-4-0613')).toBe(20);
    expect(inputRate('gpt-4o-2024-05-13')).toBe(5);
    expect(cost.PRICES['gpt-4o']).toEqual({ input: 2, output: 8 });
    expect(cost.findPrice('gpt-4o')?.contextWindow).toBe(128_000);
  });

  it('keeps a price for one vendor from the others', () => {
    cost.registerPrice('azure/gpt-4', { input: 33, output: 66 });

    expect(inputRate('gpt-4-0613', 'azure')).toBe(33);
    expect(inputRate('gpt-4')).toBe(30);
  });

  it('copies a price to a deployment name without taking over the original', () => {
    cost.registerPrice('support-bot', { ...cost.findPrice('gpt-4'), input: 1, output: 1 });

    expect(inputRate('support-bot', 'azure')).toBe(1);
    expect(inputRate('gpt-4-0613')).toBe(30);
  });

  it('declares one model free, or all of a vendor', () => {
    cost.registerPrice('llama3.2:3b', 'free');
    cost.registerPrice('ollama/*', 'free');

    expect(cost.priceUsage('llama3.2:3b', million, { serviceTier: 'batch' })).toBe(0);
    expect(inputRate('deepseek-r1', 'ollama')).toBe(0);
    expect(inputRate('ollama/qwen3:8b')).toBe(0);
    expect(() => inputRate('qwen3:8b')).toThrow('No price is known');
  });

  it('is not reached by later changes to the object', () => {
    const price = { input: 1, output: 1 };
    cost.registerPrice('mine', price);
    price.input = 5;

    expect(inputRate('mine')).toBe(1);
  });

  it('takes hours that span midnight', () => {
    const night = { hoursUtc: '22:00-06:00', input: 1, output: 1 };
    cost.registerPrice('mine', { input: 2, output: 2, periods: [night] });
    const rateAt = (clock: string): number =>
      cost.priceUsage('mine', million, { at: new Date(`2026-01-01T${clock}Z`) });

    expect(['21:59', '22:00', '05:59', '06:00'].map(rateAt)).toEqual([2, 1, 1, 2]);
  });

  const rates = { input: 1, output: 1 };
  it.each<[unknown, string]>([
    [5, 'price must be an object'],
    [{ input: 1 }, 'price.output must be'],
    [{ input: -1, output: 1 }, 'price.input must be'],
    [{ input: Number.NaN, output: 1 }, 'got NaN'],
    [{ ...rates, cachedInput: 1 }, 'no field "cachedInput"'],
    [{ ...rates, perImage: -1 }, 'price.perImage must be USD'],
    [{ ...rates, maxOutputTokens: 0 }, 'price.maxOutputTokens'],
    [{ ...rates, speedMultipliers: { fast: 0 } }, 'price.speedMultipliers.fast'],
    [{ ...rates, regionMultipliers: { US: 1.1 } }, 'lower case'],
    [{ ...rates, batch: { input: 1 } }, 'price.batch.output'],
    [{ ...rates, periods: [{ ...rates, from: '2026-02-30' }] }, 'price.periods[0].from'],
    [{ ...rates, longContext: [9, 8].map((aboveTokens) => ({ ...rates, aboveTokens })) }, 'rising'],
  ])('refuses %j', (price, message) => {
    expect(() => cost.registerPrice('gpt-4o', price as never)).toThrow(message);
    expect(inputRate('gpt-4o')).toBe(2.5);
  });

  it.each(['*', 'gpt-*', 'openai/gpt-*'])('refuses the open-ended name %s', (model) => {
    expect(() => cost.registerPrice(model, rates)).toThrow('one id, or a whole vendor');
  });
});

it('warns once of a search that has no fee, and does not count it as free', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  cost.registerPrice('mine', { input: 1, output: 1 });
  const price = (): number => cost.priceUsage('mine', { ...million, searches: 2 });

  expect([price(), price()]).toEqual([1.07, 1.07]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('perSearch: USD_EACH')]]);
});

describe('loadPrices', () => {
  const price = { vendor: 'openai', input: 1, output: 2 };
  const file = {
    version: 1,
    date: '2027-01-01',
    source: 'test',
    prices: { 'gpt-4': price, 'gpt-9': price },
  };

  it('overrides built-in prices, keeps the rest, and yields to registerPrice', () => {
    cost.registerPrice('gpt-9', { input: 9, output: 9 });

    expect(cost.loadPrices(`\ufeff${JSON.stringify(file)}`).date).toBe('2027-01-01');
    expect(['gpt-4-0613', 'gpt-4o', 'gpt-9'].map((model) => inputRate(model))).toEqual([1, 2.5, 9]);
    expect([cost.PRICES['gpt-4']?.input, cost.PRICES['gpt-9']?.input]).toEqual([1, 9]);
  });

  it('opens a version 1 file, whose text rates do not make searches or speed free', () => {
    const prices = { 'claude-opus-5': { vendor: 'anthropic', input: 4, output: 20 } };

    expect(cost.loadPrices({ ...file, prices })).toEqual({ ...file, version: 1, prices });
    expect(cost.priceUsage('claude-opus-5', { ...million, searches: 5 }, { speed: 'fast' })).toBe(
      8.05,
    );
  });

  it('opens a version 2 file', () => {
    cost.loadPrices({
      ...file,
      version: 2,
      prices: { painter: { input: 0, output: 0, perImage: 0.5 } },
    });

    expect(cost.priceUsage('painter', { inputTokens: 0, outputTokens: 0, images: 3 })).toBe(1.5);
  });

  it('replaces an earlier file', () => {
    cost.loadPrices(file);
    cost.loadPrices({ ...file, prices: {} });

    expect(inputRate('gpt-4')).toBe(30);
    expect(cost.PRICES['gpt-9']).toBeUndefined();
  });

  it('reads the bytes of a file as well as its text', () => {
    cost.loadPrices(Buffer.from(`\ufeff${JSON.stringify(file)}`, 'utf16le'));

    expect(inputRate('gpt-4')).toBe(1);
  });

  it.each<[unknown, string]>([
    ['{"version":1,', 'JSON'],
    [[], 'no "version"'],
    [{ ...file, version: 3 }, 'got 3'],
    [{ ...file, date: 'today' }, 'date must be'],
    [
      { ...file, prices: { ...file.prices, bad: { input: '1', output: 1 } } },
      'prices["bad"].input',
    ],
  ])('loads nothing of %j', (content, message) => {
    expect(() => cost.loadPrices(content)).toThrow(cost.PriceFileError);
    expect(() => cost.loadPrices(content)).toThrow(message);
    expect(inputRate('gpt-4')).toBe(30);
  });
});

it.each(['loadPrices', 'parsePriceFile'] as const)('%s says that it takes no path', (name) => {
  expect(() => cost[name]('agentrig-prices.json')).toThrow('Read the file, and pass its content');
});
