import ts from 'typescript';
import type { EntryApi } from '../public-api.js';

/** Error classes that lack the `name`, `code`, `retryable` or `find` that all of them have. */
export function irregularErrors({ exports, checker }: EntryApi): string[] {
  const typeOf = (owner: ts.Type, member: string): string | undefined => {
    const property = owner.getProperty(member);
    return property && checker.typeToString(checker.getTypeOfSymbol(property));
  };

  return exports.flatMap(({ name, symbol }) => {
    if (!isErrorClass(symbol, checker)) return [];
    const instance = checker.getDeclaredTypeOfSymbol(symbol);
    const needs = {
      'a name that ends in Error': name.endsWith('Error'),
      [`name = '${name}'`]: typeOf(instance, 'name') === `"${name}"`,
      [`code = '${codeOf(name)}'`]: typeOf(instance, 'code') === `"${codeOf(name)}"`,
      retryable: typeOf(instance, 'retryable') !== undefined,
      'a static find of its own':
        typeOf(checker.getTypeOfSymbol(symbol), 'find') ===
        `(error: unknown) => ${name} | undefined`,
    };
    return Object.entries(needs)
      .filter(([, isMet]) => !isMet)
      .map(([need]) => `${name} needs ${need}`);
  });
}

export function isErrorClass(symbol: ts.Symbol, checker: ts.TypeChecker): boolean {
  const isClass = Boolean(symbol.flags & ts.SymbolFlags.Class);
  return isClass && checker.getDeclaredTypeOfSymbol(symbol).getProperty('stack') !== undefined;
}

function codeOf(className: string): string {
  const words = className.replace(/Error$/, '').split(/(?=[A-Z])/);
  return ['AGENTRIG', ...words].join('_').toUpperCase();
}
