// Usage: node imports.mjs SPECIFIER…
// Runs in a user's project: each specifier must give the same names as ESM and as CommonJS.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

for (const specifier of process.argv.slice(2)) {
  const imported = Object.keys(await import(specifier)).sort();
  assert.notDeepEqual(imported, [], specifier);
  assert.deepEqual(Object.keys(require(specifier)).sort(), imported, specifier);
}
