// An install from a git URL can bring only the root package, so that one is built to hold them all:
// `agentrig` is `@agentrig/all`, and `agentrig/gate/redis` is `@agentrig/gate/redis`.
import { defineConfig } from 'tsup';
import { bundledName, publishedEntries } from './scripts/entry-points.js';
import { declarationOptions, sharedOptions } from './scripts/tsup-options.js';

const library = Object.fromEntries(
  publishedEntries().map((entry) => [bundledName(entry), entry.source]),
);

export default defineConfig({
  ...sharedOptions,
  entry: { ...library, bin: 'packages/all/src/bin.ts' },
  skipNodeModulesBundle: true,
  dts: { entry: library, compilerOptions: declarationOptions },
});
