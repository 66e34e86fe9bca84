import ts from 'typescript';
import { descendantsOf, type EntryApi } from '../public-api.js';

export function usesOfAny({ declarations }: EntryApi): string[] {
  return declarations
    .flatMap(descendantsOf)
    .filter(({ kind }) => kind === ts.SyntaxKind.AnyKeyword)
    .map(({ parent }) => `\`any\` in ${parent.getText()}`);
}
