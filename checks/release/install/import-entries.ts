import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './project.js';

/** Loads each specifier in the project at `directory`, as ESM and as CommonJS, or throws. */
export function importEntries(directory: string, specifiers: readonly string[]): void {
  cpSync(join(import.meta.dirname, 'imports.mjs'), join(directory, 'imports.mjs'));
  run(directory, process.execPath, 'imports.mjs', ...specifiers);
}
