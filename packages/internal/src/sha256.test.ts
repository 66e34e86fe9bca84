import { createHash, createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { hexOf, hmacSha256, sha256 } from './sha256.js';

const TEXTS = [0, 1, 53, 54, 55, 61, 62, 63, 64, 65, 200].map((length) => `${'x'.repeat(length)}é`);

test("agrees with Node's on each side of a block's end", () => {
  for (const text of ['', ...TEXTS]) {
    expect(sha256(text)).toBe(createHash('sha256').update(text).digest('hex'));
    for (const key of TEXTS) {
      expect(hexOf(hmacSha256(key)(text))).toBe(
        createHmac('sha256', key).update(text).digest('hex'),
      );
    }
  }
});
