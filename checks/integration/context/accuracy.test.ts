import { join } from 'node:path';
import { estimateTokens } from '@agentrig/cost';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, it } from 'vitest';
import { generatedTexts } from '../../training/estimator/generated-texts.js';
import { readText, sample } from '../../training/estimator/read-texts.js';
import { NODE_MODULES, typescriptMessages } from '../../training/estimator/sources.js';

// What needs no download. estimator/measure.ts covers far more languages.
const installed = [
  'typescript/LICENSE.txt',
  'typescript/lib/lib.es5.d.ts',
  'vitest/package.json',
  'tsup/README.md',
  'tsup/dist/index.js',
];
const kinds: [string, string[]][] = [
  ...typescriptMessages(),
  ...installed.map((path): [string, string[]] => [path, [readText(join(NODE_MODULES, path))]]),
  ...Object.entries(generatedTexts(3, 10_000)).map(([kind, text]): [string, string[]] => [
    kind,
    [text],
  ]),
];

it.each(kinds)('is within a fifth of o200k on %s', (_, passages) => {
  const errors = sample(passages, 5, 2000).map(
    (text) => estimateTokens(text) / countTokens(text) - 1,
  );
  expect(errors).not.toHaveLength(0);
  expect(errors.filter((error) => Math.abs(error) > 0.2)).toEqual([]);
});
