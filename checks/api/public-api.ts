import { join } from 'node:path';
import ts from 'typescript';
import { type Entry, packageDirectory } from '../../scripts/entry-points.js';

export interface EntryApi {
  readonly entry: Entry;
  readonly exported: readonly string[];
  readonly undocumented: readonly string[];
  /** Of the exports and of every type of this package that they mention, without comments. */
  readonly declarations: readonly string[];
}

/** Reads the public API from the built declaration files. */
export function readPublicApi(entries: readonly Entry[]): EntryApi[] {
  const options = { module: ts.ModuleKind.NodeNext, types: [] };
  const program = ts.createProgram(entries.map(declarationFile), options);
  const checker = program.getTypeChecker();
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  return entries.map((entry) => {
    const file = program.getSourceFile(declarationFile(entry));
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${entry.specifier} has no declarations. Run pnpm build.`);
    const symbols = checker.getExportsOfModule(module);
    const reached = new Set<ts.Node>();

    function reach(symbol: ts.Symbol): void {
      for (const declaration of resolve(symbol).declarations ?? []) {
        const statement = ts.isVariableDeclaration(declaration)
          ? declaration.parent.parent
          : declaration;
        const isOwn =
          statement.parent &&
          ts.isSourceFile(statement.parent) &&
          statement.parent.fileName.startsWith(distOf(entry));
        if (!isOwn || reached.has(statement)) continue;
        reached.add(statement);
        visit(statement);
      }
    }
    function visit(node: ts.Node): void {
      const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
      if (symbol) reach(symbol);
      node.forEachChild(visit);
    }
    symbols.forEach(reach);

    const lacksDocs = (symbol: ts.Symbol): boolean =>
      resolve(symbol).getDocumentationComment(checker).length === 0;
    return {
      entry,
      exported: symbols.map(({ name }) => name).sort(),
      undocumented: symbols.filter(lacksDocs).map(({ name }) => name),
      declarations: Array.from(reached, print),
    };
  });
}

function distOf({ folder }: Entry): string {
  return join(packageDirectory(folder), 'dist');
}

function declarationFile(entry: Entry): string {
  return join(distOf(entry), `${entry.name}.d.ts`);
}

function print(node: ts.Node): string {
  const printer = ts.createPrinter({ removeComments: true });
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
}
