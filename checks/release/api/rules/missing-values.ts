import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { builtFile, type EntryApi } from '../public-api.js';

/**
 * The values that an entry declares, but that its JavaScript lacks. esbuild drops an `export *` of
 * another package when other code imports the entry's own file.
 */
export async function missingValues({ entry, exports }: EntryApi): Promise<string[]> {
  const built = await import(pathToFileURL(builtFile(entry, '.js')).href);
  return exports
    .filter(({ name, symbol }) => symbol.flags & ts.SymbolFlags.Value && !(name in built))
    .map(({ name }) => `${entry.specifier} declares ${name}, but does not export it`);
}
