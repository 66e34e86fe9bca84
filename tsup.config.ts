// Builds the package in the working directory, with one entry for each subpath that it exports.
import { existsSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { entryPoints } from './scripts/entry-points.js';

const library = entryPoints('.').map((name) => `src/${name}.ts`);

export default defineConfig({
  entry: existsSync('src/bin.ts') ? [...library, 'src/bin.ts'] : library,
  format: ['esm', 'cjs'],
  // Without splitting, two subpaths would each get their own copy of a class.
  splitting: true,
  // Also has Rollup write the CommonJS, which leaves modern syntax as it is.
  treeshake: true,
  dts: {
    entry: library,
    compilerOptions: {
      // tsup sets `baseUrl`, which TypeScript 6 deprecates.
      ignoreDeprecations: '6.0',
      // The private package is inlined; the others stay imports of their built declarations.
      rootDir: '..',
      paths: { '@agentrig/internal/*': ['../internal/src/*.ts'] },
    },
  },
  removeNodeProtocol: false,
  clean: true,
  target: 'es2022',
});
