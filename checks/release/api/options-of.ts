import ts from 'typescript';
import { descendantsOf, type EntryApi } from './public-api.js';

export interface Member {
  /** Such as `RetryPolicy.maxAttempts`. */
  readonly label: string;
  readonly symbol: ts.Symbol;
}

const NAME_OF_OPTIONS = /(Options|Policy|Policies|Definition|Redaction|Rule)$/;

/** The fields, inherited ones too, of each type whose name says that it holds options. */
export function namedOptionsOf({ declarations, checker }: EntryApi): Member[] {
  return declarations
    .filter((declaration) => NAME_OF_OPTIONS.test(nameOf(declaration)))
    .flatMap((declaration) => fieldsOf(declaration, nameOf(declaration), checker));
}

/** The fields of each object type that a function or a class spells out for a parameter. */
export function inlineOptionsOf({ declarations, checker }: EntryApi): Member[] {
  return declarations
    .filter((node) => ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node))
    .flatMap((declaration) =>
      descendantsOf(declaration)
        .filter((node) => ts.isTypeLiteralNode(node) && ts.isParameter(node.parent))
        .flatMap((literal) => fieldsOf(literal, nameOf(declaration), checker)),
    );
}

function fieldsOf(type: ts.Node, owner: string, checker: ts.TypeChecker): Member[] {
  const fields = checker.getTypeAtLocation(type).getProperties();
  return fields.filter(isOurs).map((symbol) => ({ label: `${owner}.${symbol.name}`, symbol }));
}

/** A field that a framework declares is not held to agentrig's rules. */
export function isOurs({ declarations = [] }: ts.Symbol): boolean {
  return !declarations.some((node) => node.getSourceFile().fileName.includes('/node_modules/'));
}

export function nameOf(declaration: ts.Node): string {
  return declaration.forEachChild((child) => ts.isIdentifier(child) && child.text) || '';
}
