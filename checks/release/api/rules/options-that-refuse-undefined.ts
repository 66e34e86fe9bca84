import ts from 'typescript';
import { inlineOptionsOf, namedOptionsOf } from '../options-of.js';
import type { EntryApi } from '../public-api.js';

/** Under `exactOptionalPropertyTypes`, `limit?: number` refuses `{ limit: settings.limit }`. */
export function optionsThatRefuseUndefined(api: EntryApi): string[] {
  const { entry, checker } = api;
  if (entry.name === 'internal') return [];
  // Whether a type parameter admits `undefined` is for the user's own type to say.
  const admitsUndefined = (type: ts.Type): boolean =>
    type.isUnion()
      ? type.types.some(admitsUndefined)
      : type === checker.getUndefinedType() ||
        Boolean(type.flags & (ts.TypeFlags.Unknown | ts.TypeFlags.TypeParameter));

  return [...namedOptionsOf(api), ...inlineOptionsOf(api)]
    .filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Optional)
    .filter(({ symbol }) => !admitsUndefined(checker.getTypeOfSymbol(symbol)))
    .map(({ label }) => `${label} needs \`| undefined\``);
}
