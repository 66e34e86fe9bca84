import { safeParseJson } from '@agentrig/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const digits = fc
  .tuple(fc.stringMatching(/^\d{0,9}$/), fc.constantFrom('0', '9'), fc.nat(20), fc.nat(9))
  .map(([first, repeated, times, last]) => `${first}${repeated.repeat(times)}${last}`);
const exponent = fc.oneof(fc.integer({ min: -25, max: 25 }), fc.integer({ min: -340, max: -300 }));

test('a number is read or refused alike in valid JSON and in JSON that needs repair', () => {
  const numbers = fc
    .tuple(digits, fc.nat(30), fc.option(exponent, { freq: 2 }))
    .map(([all, point, power]) => {
      const [whole, fraction] = [BigInt(all.slice(0, point)), all.slice(point)];
      return `${whole}${fraction && `.${fraction}`}${power === null ? '' : `e${power}`}`;
    });
  const read = (text: string): unknown => {
    const result = safeParseJson(text);
    return result.success ? result.value : result.error.reason;
  };
  fc.assert(
    fc.property(numbers, (written) => {
      expect(read(`[${written}]`)).toEqual(read(`[${written},]`));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
