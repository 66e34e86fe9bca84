import ts from 'typescript';
import { isOurs, nameOf } from '../options-of.js';
import { type EntryApi, resolveAlias } from '../public-api.js';
import { isErrorClass } from './irregular-errors.js';

/** Every error has these, and they mean the same on each. */
const SHARED_BY_ERRORS = new Set(['name', 'code', 'retryable']);

/** Types that only mirror someone else's shape, whose owner documents the fields. */
const MIRRORS = new Set([
  // Providers' wire formats
  'AssistantTurnItem',
  'FormatTypes',
  'ToolSpecs',
  // JSON Schema's keywords and type names
  'DeclaredJsonSchema',
  'Scalars',
  // Drivers and clients
  'McpToolClient',
  'PgPool',
  'PostgresJs',
  'RedisScriptClient',
]);

/** The exports that have no JSDoc, and likewise the fields and methods that they lead to. */
export function missingDocs(api: EntryApi): string[] {
  const { entry, exports, checker } = api;
  // An `/internal` subpath is for agentrig's own packages, so no user meets its fields.
  const isInternal = entry.name.split('/')[0] === 'internal';
  const members = isInternal ? [] : nodesBehind(api).filter(isPublicMember);
  return [
    ...exports.map(({ name, symbol }) => ({ label: name, symbol })),
    ...members
      .filter((member) => !isSharedByErrors(member, checker))
      .map((member) => ({
        label: pathOf(member),
        symbol: checker.getSymbolAtLocation(member.name),
      })),
  ]
    .filter(({ symbol }) => !symbol?.getDocumentationComment(checker).length)
    .map(({ label }) => `${label} has no JSDoc`);
}

type MemberNode = (ts.TypeElement | ts.ClassElement) & { readonly name: ts.PropertyName };

/** All that the exports spell out or mention, in any of our packages, base types included. */
function nodesBehind({ exports, checker }: EntryApi): ts.Node[] {
  const declarationsOf = (symbol: ts.Symbol | undefined): ts.Node[] => {
    const target = symbol && resolveAlias(symbol, checker);
    const declarations = target && isOurs(target) ? (target.declarations ?? []) : [];
    // To mention a module, as `ns.Type` does, is not to mention all that is in it.
    return declarations.filter((node) => !ts.isSourceFile(node));
  };

  // Iterating a set also visits what is added on the way.
  const reached = new Set(exports.flatMap(({ symbol }) => declarationsOf(symbol)));
  for (const node of reached) {
    if (MIRRORS.has(nameOf(node)) || isPlumbing(node)) continue;
    node.forEachChild((child) => void reached.add(child));
    if (!ts.isIdentifier(node)) continue;
    for (const next of declarationsOf(checker.getSymbolAtLocation(node))) reached.add(next);
  }
  return [...reached];
}

/** A type that only constrains or computes another, so that no value has its fields. */
function isPlumbing(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isTypeLiteralNode(node) && ts.findAncestor(node, ts.isTypeParameterDeclaration)) {
    return true;
  }
  if (ts.isConditionalTypeNode(parent)) return node === parent.extendsType;
  if (ts.isIndexedAccessTypeNode(parent)) return ts.isTypeLiteralNode(node);
  if (ts.isTypeOperatorNode(parent)) return parent.operator === ts.SyntaxKind.KeyOfKeyword;
  const isFilter = ts.isTypeReferenceNode(parent) && /^(Extract|Exclude)$/.test(nameOf(parent));
  return isFilter && node === parent.typeArguments?.[1];
}

function isPublicMember(node: ts.Node): node is MemberNode {
  if (!ts.isTypeElement(node) && !ts.isClassElement(node)) return false;
  const isPrivate = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;
  return node.name !== undefined && !ts.isPrivateIdentifier(node.name) && !isPrivate;
}

function isSharedByErrors({ name, parent }: MemberNode, checker: ts.TypeChecker): boolean {
  const owner = ts.isClassDeclaration(parent) && checker.getTypeAtLocation(parent).symbol;
  return owner && isErrorClass(owner, checker) && SHARED_BY_ERRORS.has(name.getText());
}

/** Such as `RigRuns.list.cursor`. */
function pathOf(node: ts.Node): string {
  if (ts.isSourceFile(node)) return '';
  const name = ts.getNameOfDeclaration(node as ts.Declaration)?.getText();
  return [pathOf(node.parent), name].filter(Boolean).join('.');
}
