import { join } from 'node:path';
import ts from 'typescript';
import type { Entry } from '../../../scripts/entry-points.js';
import { compile, errorsOf } from './compile.js';

const OPTIONS = { module: ts.ModuleKind.Node16, declaration: true, skipLibCheck: true };

/**
 * With `declaration: true`, `export const x = anExport()` compiles only if the user's project can
 * name the result's type. Tries that for each function and class of an entry, in a file that
 * imports nothing else, and a project that also uses the package's root.
 */
export function unnameableTypes(directory: string, { folder, specifier }: Entry): string[] {
  const header = `import * as entry from '${specifier}';
    declare function resultOf<Result>(callable: (...args: never) => Result): Result;
    declare function resultOf<Result>(callable: new (...args: never) => Result): Result;`;
  const uses = callablesOf(directory, specifier).map(
    (name) => `export const ${name}Result = resultOf(entry.${name});`,
  );
  const files = {
    'exports.mts': [header, ...uses].join('\n'),
    'root.mts': `import '@agentrig/${folder}';`,
  };
  return errorsOf(compile(directory, files, OPTIONS));
}

function callablesOf(directory: string, specifier: string): string[] {
  const program = compile(directory, { 'exports.mts': `export * from '${specifier}';` }, OPTIONS);
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(join(directory, 'exports.mts'));
  const module = file && checker.getSymbolAtLocation(file);
  const exports = module ? checker.getExportsOfModule(module) : [];
  if (exports.length === 0) throw new Error(`${specifier} has no types.`);
  return exports
    .filter((symbol) => {
      const type = checker.getTypeOfSymbol(symbol);
      return type.getCallSignatures().length + type.getConstructSignatures().length > 0;
    })
    .map(({ name }) => name);
}
