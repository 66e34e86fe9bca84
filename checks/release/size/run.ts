// Holds what one import costs a browser: bundled with its dependencies, minified and gzipped.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { verdict } from '../../verdict.js';

/** As this check measures them on release 0.1.0. */
const RELEASED_BYTES = {
  extractText: 6369,
  Tracer: 6544,
  estimateTokens: 8361,
  retryCall: 9024,
  createJsonStream: 18_025,
};
const ALLOWED_GROWTH = 1.2;

/** Text that survives minifying, and that only the heavy parts hold. */
const HEAVY_PARTS = { ajv: 'must have required property', 'the price table': 'gpt-4o-mini' };

const everything = await bundle(`export * from '@agentrig/all';`);
for (const [part, marker] of Object.entries(HEAVY_PARTS)) {
  if (!everything.includes(marker)) throw new Error(`"${marker}" no longer marks ${part}.`);
}

for (const [name, releasedBytes] of Object.entries(RELEASED_BYTES)) {
  const code = await bundle(`export { ${name} } from '@agentrig/all';`);
  const bytes = gzipSync(code, { level: 9 }).length;
  const limit = releasedBytes * ALLOWED_GROWTH;
  const brought = Object.entries(HEAVY_PARTS).filter(([, marker]) => code.includes(marker));
  verdict(`${name}: ${kilobytes(bytes)} (at most ${kilobytes(limit)})`, [
    ...(bytes > limit ? ['too large'] : []),
    ...brought.map(([part]) => `brings ${part}`),
  ]);
}

async function bundle(contents: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'browser',
    // Or the repository's `paths` would lead from one built package to the source of the next.
    tsconfigRaw: {},
    // tsup orders chunks with bare imports, which `sideEffects: false` lets a bundler drop.
    logOverride: { 'ignored-bare-import': 'silent' },
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

function kilobytes(bytes: number): string {
  return `${(bytes / 1000).toFixed(1)} kB`;
}
