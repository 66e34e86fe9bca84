import { defineConfig } from 'vitest/config';

const packages = `${import.meta.dirname}/packages`;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@agentrig\/([^/]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@agentrig\/([^/]+)\/(.+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ['{packages,checks,examples}/**/*.test.ts'],
    globalSetup: [`${packages}/internal/src/testing/announce-skips.ts`],
    setupFiles: [`${packages}/internal/src/testing/network-guard.ts`],
    // Only a hang should reach this: speed is measured by the benchmarks.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    typecheck: {
      include: ['{packages,checks}/**/*.test-d.ts'],
      tsconfig: 'tsconfig.type-tests.json',
    },
  },
});
