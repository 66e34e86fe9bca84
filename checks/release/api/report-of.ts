import ts from 'typescript';
import type { EntryApi } from './public-api.js';

const printer = ts.createPrinter({ removeComments: true });

/** One package's API as text: each entry's names, then the declarations behind them. */
export function reportOf(apis: readonly EntryApi[]): string {
  const lists = apis.map(({ entry, exports }) =>
    [`// ${entry.specifier}`, ...exports.map(({ name }) => name).sort()].join('\n'),
  );
  const declarations = new Set(apis.flatMap((api) => api.declarations.map(print)));
  return `${[...lists, '// Declarations', ...[...declarations].sort()].join('\n\n')}\n`;
}

function print(node: ts.Node): string {
  return printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
}
