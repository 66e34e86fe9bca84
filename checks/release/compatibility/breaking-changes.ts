import { readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { readManifest } from '../../../scripts/entry-points.js';
import { compile } from '../install/compile.js';
import { TypeComparison } from './type-comparison.js';

/**
 * What a program that imports `specifiers` would lose by moving from the packages installed in one
 * project to those in another. It writes into both.
 */
export function breakingChanges(
  specifiers: readonly string[],
  oldProject: string,
  newProject: string,
): string[] {
  const imports = specifiers.map((specifier) => `import {} from '${specifier}';`).join('\n');
  const files = [oldProject, newProject].map((directory) => join(directory, 'entries.mts'));
  const sources = Object.fromEntries(files.map((file) => [relative(oldProject, file), imports]));
  dropVersions(oldProject);

  const program = compile(oldProject, sources, { module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const [oldModules = [], newModules = []] = files.map((file) =>
    program
      .getSourceFile(file)
      ?.statements.filter(ts.isImportDeclaration)
      .map(({ moduleSpecifier }) => checker.getSymbolAtLocation(moduleSpecifier)),
  );

  const comparison = new TypeComparison(checker);
  const problems = specifiers.flatMap((specifier, index) => {
    const [oldModule, newModule] = [oldModules[index], newModules[index]];
    if (!oldModule) throw new Error(`${specifier} has no declarations in ${oldProject}.`);
    if (!newModule) return [`${specifier} is gone`];
    return checker.getExportsOfModule(oldModule).flatMap((before) => {
      const after = checker.tryGetMemberInModuleExports(before.name, newModule);
      if (!after) return [`${specifier} no longer exports ${before.name}`];
      return changesOfExport(before, after, checker, comparison);
    });
  });
  return [...new Set(problems)];
}

function changesOfExport(
  oldExport: ts.Symbol,
  newExport: ts.Symbol,
  checker: ts.TypeChecker,
  comparison: TypeComparison,
): string[] {
  const { name } = oldExport;
  const resolve = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isValue = (symbol: ts.Symbol) =>
    resolve(symbol).flags & ts.SymbolFlags.Value &&
    !symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
  const [before, after] = [resolve(oldExport), resolve(newExport)];

  if (isValue(oldExport)) {
    if (!isValue(newExport)) return [`${name} is no longer a value`];
    return comparison.compare(
      checker.getTypeOfSymbol(before),
      checker.getTypeOfSymbol(after),
      name,
      'out',
    );
  }

  if (!(after.flags & ts.SymbolFlags.Type)) return [`${name} is no longer a type`];
  const [oldParameters, newParameters] = [typeParametersOf(before), typeParametersOf(after)];
  const isRequired = (parameter?: ts.TypeParameterDeclaration) => parameter && !parameter.default;
  if (
    newParameters.length < oldParameters.length ||
    newParameters.some(
      (parameter, index) => isRequired(parameter) && !isRequired(oldParameters[index]),
    )
  ) {
    return [`${name} takes other type arguments`];
  }

  // A type alone does not say who makes its values. The functions that use it do, and are compared too.
  const [oldType, newType] = [
    checker.getDeclaredTypeOfSymbol(before),
    checker.getDeclaredTypeOfSymbol(after),
  ];
  const asInput = comparison.compare(oldType, newType, name, 'in');
  return asInput.length === 0 ? [] : comparison.compare(oldType, newType, name, 'out');
}

function typeParametersOf({
  declarations = [],
}: ts.Symbol): readonly ts.TypeParameterDeclaration[] {
  const declaration = declarations.find(
    (node) =>
      ts.isInterfaceDeclaration(node) ||
      ts.isTypeAliasDeclaration(node) ||
      ts.isClassDeclaration(node),
  );
  return declaration?.typeParameters ?? [];
}

/** TypeScript takes two packages of one name and version for one, which would hide every change. */
function dropVersions(project: string): void {
  const scope = join(project, 'node_modules/@agentrig');
  for (const folder of readdirSync(scope)) {
    const manifest = { ...readManifest(join(scope, folder)), version: undefined };
    writeFileSync(join(scope, folder, 'package.json'), JSON.stringify(manifest));
  }
}
