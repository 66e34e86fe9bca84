// Builds the package in the working directory, with one entry for each subpath that it exports.
import { existsSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { entryNames } from './scripts/entry-points.js';
import { declarationOptions, sharedOptions } from './scripts/tsup-options.js';

const library = entryNames('.').map((name) => `src/${name}.ts`);

export default defineConfig({
  ...sharedOptions,
  entry: existsSync('src/bin.ts') ? [...library, 'src/bin.ts'] : library,
  dts: {
    entry: library,
    compilerOptions: {
      ...declarationOptions,
      // The private package is inlined; the others stay imports of their built declarations.
      rootDir: '..',
      paths: { '@agentrig/internal/*': ['../internal/src/*.ts'] },
    },
  },
});
