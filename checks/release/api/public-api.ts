import { join } from 'node:path';
import ts from 'typescript';
import { type Entry, packageDirectory } from '../../../scripts/entry-points.js';

interface Export {
  readonly name: string;
  /** What the name stands for, in whichever package declares it. */
  readonly symbol: ts.Symbol;
}

export interface EntryApi {
  readonly entry: Entry;
  readonly checker: ts.TypeChecker;
  readonly exports: readonly Export[];
  /** Of the exports, and of every type of the same package that they mention. */
  readonly declarations: readonly ts.Node[];
}

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  strict: true,
  exactOptionalPropertyTypes: true,
  types: [],
};

/** Reads the public API from the built declaration files. */
export function readPublicApi(entries: readonly Entry[]): EntryApi[] {
  const program = ts.createProgram(
    entries.map((entry) => builtFile(entry, '.d.ts')),
    OPTIONS,
  );
  const checker = program.getTypeChecker();

  return entries.map((entry) => {
    const file = program.getSourceFile(builtFile(entry, '.d.ts'));
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${entry.specifier} has no declarations. Run pnpm build.`);
    const exports = checker
      .getExportsOfModule(module)
      .map((alias) => ({ name: alias.name, symbol: resolveAlias(alias, checker) }));
    const declarations = declarationsBehind(exports, distOf(entry), checker);
    return { entry, checker, exports, declarations };
  });
}

function declarationsBehind(
  exports: readonly Export[],
  dist: string,
  checker: ts.TypeChecker,
): ts.Node[] {
  const statementsOf = ({ declarations = [] }: ts.Symbol): ts.Node[] =>
    declarations
      .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
      .filter(
        ({ parent }) => parent && ts.isSourceFile(parent) && parent.fileName.startsWith(dist),
      );

  // Iterating a set also visits what is added on the way.
  const reached = new Set(exports.flatMap(({ symbol }) => statementsOf(symbol)));
  for (const statement of reached) {
    for (const identifier of descendantsOf(statement).filter(ts.isIdentifier)) {
      const symbol = checker.getSymbolAtLocation(identifier);
      for (const next of symbol ? statementsOf(resolveAlias(symbol, checker)) : [])
        reached.add(next);
    }
  }
  return [...reached];
}

export function descendantsOf(node: ts.Node): ts.Node[] {
  const found: ts.Node[] = [];
  node.forEachChild((child) => void found.push(child, ...descendantsOf(child)));
  return found;
}

export function resolveAlias(symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

function distOf({ folder }: Entry): string {
  return join(packageDirectory(folder), 'dist');
}

export function builtFile(entry: Entry, extension: '.js' | '.d.ts'): string {
  return join(distOf(entry), entry.name + extension);
}
