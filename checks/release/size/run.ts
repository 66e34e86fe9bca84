// Bundles each built root for the browser, dependencies included, and holds its gzipped size.
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { verdict } from '../../verdict.js';

const TARGETS_KB = {
  retry: 8,
  trace: 12,
  providers: 14,
  cost: 35,
  schema: 60,
  tools: 75,
  gate: 80,
};

/** The packages that miss their target, for the reasons in docs/benchmarks.md, may grow no further. */
const CEILINGS_KB: Readonly<Record<string, number>> = {
  retry: 12.2,
  providers: 18.1,
  schema: 66,
};

/** Text that survives minifying, and that only the heavy parts hold. */
const HEAVY_PARTS = { ajv: 'must have required property', 'the price table': 'gpt-4o-mini' };
const SMALL_FUNCTIONS = [
  'retryCall',
  'extractText',
  'estimateTokens',
  'Tracer',
  'createJsonStream',
];

for (const [name, targetKb] of Object.entries(TARGETS_KB)) {
  const sizeKb = gzippedKb(await bundle(`export * from '@agentrig/${name}';`));
  const limitKb = CEILINGS_KB[name] ?? targetKb;
  const bound =
    limitKb === targetKb ? `target ${targetKb}` : `MISSED: target ${targetKb}, held at ${limitKb}`;
  verdict(
    `@agentrig/${name}: ${sizeKb.toFixed(1)} kB (${bound})`,
    sizeKb > limitKb ? ['too large'] : [],
  );
}

const everything = await bundle(`export * from '@agentrig/all';`);
for (const [part, marker] of Object.entries(HEAVY_PARTS)) {
  if (!everything.includes(marker)) throw new Error(`"${marker}" no longer marks ${part}.`);
}
for (const name of SMALL_FUNCTIONS) {
  const code = await bundle(`export { ${name} } from '@agentrig/all';`);
  const brought = Object.entries(HEAVY_PARTS).filter(([, marker]) => code.includes(marker));
  verdict(
    `${name} from @agentrig/all: ${gzippedKb(code).toFixed(1)} kB`,
    brought.map(([part]) => `brings ${part}`),
  );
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

/** To a tenth, since builds of zlib differ by a few bytes. */
function gzippedKb(code: string): number {
  return Math.round(gzipSync(code, { level: 9 }).length / 100) / 10;
}
