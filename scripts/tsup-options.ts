import type { Options } from 'tsup';

export const sharedOptions: Options = {
  format: ['esm', 'cjs'],
  target: 'es2022',
  // Without splitting, two subpaths would each get their own copy of a class.
  splitting: true,
  // Also has Rollup write the CommonJS, which leaves modern syntax as it is.
  treeshake: true,
  removeNodeProtocol: false,
  clean: true,
};

export const declarationOptions = {
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  ignoreDeprecations: '6.0',
  // Checking is tsc's job, and an install from git has no frameworks to check against.
  noCheck: true,
};
