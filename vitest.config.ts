import { defineConfig } from 'vitest/config';

const packages = `${import.meta.dirname}/packages`;

/** Tests import `@agentrig/*` by name: the source, or with this folder set, the packed output. */
const packed = process.env.AGENTRIG_TEST_PACKED;
const entry = (name: string): string =>
  packed ? `${packed}/$1/dist/${name}.js` : `${packages}/$1/src/${name}.ts`;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@agentrig\/internal\/(.+)$/, replacement: `${packages}/internal/src/$1.ts` },
      { find: /^@agentrig\/([^/]+)$/, replacement: entry('index') },
      { find: /^@agentrig\/([^/]+)\/(.+)$/, replacement: entry('$2') },
    ],
  },
  test: {
    include: ['{packages,checks,examples}/**/*.test.ts'],
    globalSetup: [`${packages}/internal/src/testing/announce-skips.ts`],
    setupFiles: [`${packages}/internal/src/testing/network-guard.ts`],
    // Packed packages lie in a node_modules, where `vi.resetModules` would not otherwise reach.
    server: { deps: { inline: [/node_modules\/@agentrig\//] } },
    // The default leaves a core idle, which on a CI machine is half of them.
    maxWorkers: '100%',
    // The SDKs log notices, and the errors that tests cause on purpose.
    silent: 'passed-only',
    // Only a hang should reach this: speed is measured by the benchmarks.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    typecheck: {
      include: ['{packages,checks}/**/*.test-d.ts'],
      tsconfig: 'tsconfig.type-tests.json',
    },
  },
});
