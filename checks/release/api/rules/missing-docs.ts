import ts from 'typescript';
import { type Member, namedOptionsOf } from '../options-of.js';
import type { EntryApi, Export } from '../public-api.js';
import { isErrorClass } from './irregular-errors.js';

/** The exports, options and class members that have no JSDoc. Errors' members are all alike. */
export function missingDocs(api: EntryApi): string[] {
  const { exports, checker } = api;
  const classes = exports.filter(
    ({ symbol }) => symbol.flags & ts.SymbolFlags.Class && !isErrorClass(symbol, checker),
  );
  return [
    ...exports.map(({ name, symbol }) => ({ label: name, symbol })),
    ...namedOptionsOf(api),
    ...classes.flatMap((exported) => membersOf(exported, checker)),
  ]
    .filter(({ symbol }) => symbol.getDocumentationComment(checker).length === 0)
    .map(({ label }) => `${label} has no JSDoc`);
}

function membersOf({ name, symbol }: Export, checker: ts.TypeChecker): Member[] {
  return [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)]
    .flatMap((side) => side.getProperties())
    .filter((member) => member.name !== 'prototype' && !member.name.startsWith('#'))
    .map((member) => ({ label: `${name}.${member.name}`, symbol: member }));
}
