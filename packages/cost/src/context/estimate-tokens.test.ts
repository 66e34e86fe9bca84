import { estimateTokens } from '@agentrig/cost';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FORMATS, type Format, words } from './histories.test-support.js';

const base64 = 'iVBORw0KGgoAAAANSUhEUgAA'.repeat(10_000);

describe.each<[string, Format]>(Object.entries(FORMATS))('%s', (_, format) => {
  it('counts a message as its text and four tokens', () => {
    expect(estimateTokens([format.user(words(100)), format.answer(words(50))])).toBe(158);
  });

  it('counts tool results', () => {
    const size = (result: string): number => estimateTokens(format.round(['a', 'b'], result));
    expect(size(words(110)) - size(words(10))).toBe(200);
  });

  it('counts an image as one attachment, whatever its size', () => {
    expect(estimateTokens(format.image(base64))).toBe(1604);
    expect(estimateTokens(format.image(base64), { mediaTokens: 85 })).toBe(89);
  });
});

describe('text', () => {
  it('is zero only when empty', () => {
    expect([estimateTokens(''), estimateTokens([]), estimateTokens(undefined)]).toEqual([0, 0, 0]);
    const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (text) => {
      expect(estimateTokens(text)).toSatisfy((tokens) => Number.isInteger(tokens) && tokens > 0);
    });
    fc.assert(property, { seed: 6 });
  });

  it.each(['a', 'A', ' ', '\n', '-', '7', '漢', '\u0301', '\ud800'])(
    'takes a million of %j',
    (unit) => {
      expect(estimateTokens(unit.repeat(1e6))).toBeGreaterThan(5000);
    },
  );

  it('gives a real tokenizer the text and nothing else', () => {
    const estimator = (...texts: string[]): number => texts.join().length;
    expect(estimateTokens('12345', { estimator })).toBe(5);
    expect(estimateTokens([{ role: 'user', content: '12345' }], { estimator })).toBe(9);
  });
});

describe('other values', () => {
  it('counts the specs of tools as their JSON', () => {
    const text = { type: 'string', description: 'What to draw' };
    const properties = {
      text,
      image: text,
      role: text,
      content: text,
      type: text,
      data: text,
      parts: text,
      file_data: text,
    };
    const parameters = { type: 'object', properties };
    for (const spec of [
      { type: 'function', function: { name: 'draw', description: 'Draws.', parameters } },
      { name: 'draw', input_schema: parameters },
      { toolSpec: { name: 'draw', inputSchema: parameters } },
      { functionDeclarations: [{ name: 'draw', parameters }] },
    ]) {
      expect(estimateTokens([spec])).toBe(estimateTokens(JSON.stringify(spec)) + 4);
    }
  });

  it.each([
    { kind: 'scan', url: `data:application/pdf;base64,${base64}` },
    { kind: 'scan', payload: { mime_type: 'image/tiff', data: base64 } },
    { kind: 'scan', payload: new Uint8Array(100_000) },
    { model: 'm', messages: [FORMATS.anthropic.image(base64)] },
  ])('finds the media in unknown shape %#', (value) => {
    expect(estimateTokens(value, { mediaTokens: 1000 })).toSatisfy((n) => n > 1000 && n < 1030);
  });

  it('counts base64 that a tool returned as text, since the provider does', () => {
    expect(estimateTokens(FORMATS['openai-chat'].round(['a'], base64))).toBeGreaterThan(50_000);
  });

  it('hands mediaTokens the part', () => {
    const part = { type: 'input_file', file_id: 'file-1' };
    const mediaTokens = (given: unknown): number => (given === part ? 9000 : 0);
    expect(estimateTokens({ role: 'user', content: [part] }, { mediaTokens })).toBe(9004);
  });

  it('survives cycles, depth, big integers and getters that throw', () => {
    const tangle = Array.from({ length: 30 }, (): unknown[] => []);
    for (const node of tangle) node.push(...tangle);
    const deep = Array.from({ length: 50_000 }).reduce((inner) => ({ inner }), {});
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    const hostile = {
      get role(): never {
        throw new Error('no');
      },
    };
    for (const odd of [tangle, deep, 1n, Symbol('s'), proxy, hostile]) {
      expect(estimateTokens([odd])).toBeGreaterThan(0);
      expect(estimateTokens({ role: 'user', content: [odd, words(100)] })).toBeGreaterThan(100);
    }
  });

  it('takes any value', () => {
    const key = fc.constantFrom('role', 'type', 'content', 'parts', 'data', 'source', 'tool_calls');
    const anything = fc.anything({ key, withBigInt: true, withTypedArray: true, withDate: true });
    fc.assert(
      fc.property(anything, (value) => Number.isInteger(estimateTokens(value))),
      { seed: 6 },
    );
  });

  it('refuses bad options', () => {
    expect(() => estimateTokens('a', { mediaTokens: -1 })).toThrow('mediaTokens must be a number');
    expect(() => estimateTokens('a', { estimator: () => Number.NaN })).toThrow('got NaN');
  });
});

it('refuses a promise, and a tokenizer in place of the options', () => {
  expect(() => estimateTokens(Promise.resolve('Hello'))).toThrow('is an await missing?');
  expect(() => estimateTokens([Promise.resolve('Hello')])).toThrow('is an await missing?');
  expect(() => estimateTokens('Hello', (() => 1) as never)).toThrow('{ estimator }');
});
