import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

it.each([
  ['priceUsage', true],
  ['PRICES', true],
  ['Budget', false],
])(
  'a minified bundle of %s has both the price table and its notice, or neither',
  async (name, hasTable) => {
    const { outputFiles } = await build({
      stdin: {
        contents: `export { ${name} } from '@agentrig/cost';`,
        resolveDir: import.meta.dirname,
      },
      tsconfig: join(import.meta.dirname, '../../../tsconfig.json'),
      bundle: true,
      minify: true,
      legalComments: 'none',
      format: 'esm',
      write: false,
    });
    const code = outputFiles.map(({ text }) => text).join('');

    expect(code.includes('gpt-4o-mini')).toBe(hasTable);
    expect(code.includes('Copyright (c) Pydantic Services Inc.')).toBe(hasTable);
  },
);
