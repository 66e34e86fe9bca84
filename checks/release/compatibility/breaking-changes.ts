import { readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { readManifest } from '../../../scripts/entry-points.js';
import { resolveAlias } from '../api/public-api.js';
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
  dropVersions(oldProject);
  const imports = specifiers.map((specifier) => `import {} from '${specifier}';`);
  const tables = tablesIn(specifiers, compileIn([oldProject], imports));
  const rows = tables.flatMap(({ specifier, name, keys }) =>
    keys.map((key) => ({ specifier, type: `${name}<'${key}'>` })),
  );
  const aliases = rows.map(
    ({ specifier, type }, index) => `type Row${index} = import('${specifier}').${type};`,
  );

  const { checker, files } = compileIn([oldProject, newProject], [...imports, ...aliases]);
  const comparison = new TypeComparison(checker, new Set(tables.map(({ name }) => name)));
  const [oldFile, newFile] = files;

  const ofExports = specifiers.flatMap((specifier, index) => {
    const [oldModule, newModule] = [oldFile?.modules[index], newFile?.modules[index]];
    if (!oldModule) throw new Error(`${specifier} has no declarations in ${oldProject}.`);
    if (!newModule) return [`${specifier} is gone`];
    return checker.getExportsOfModule(oldModule).flatMap((before) => {
      const after = checker.tryGetMemberInModuleExports(before.name, newModule);
      if (!after) return [`${specifier} no longer exports ${before.name}`];
      return changesOfExport(before, after, checker, comparison);
    });
  });
  const ofRows = rows.flatMap(({ type }, index) => {
    const [before, after] = [oldFile?.aliases[index], newFile?.aliases[index]];
    return before && after ? comparison.compare(before, after, type, 'out') : [`${type} is gone`];
  });
  return [...new Set([...ofExports, ...ofRows])];
}

/** Compiles the same lines in each project. Returns what each file's imports and aliases stand for. */
function compileIn(projects: readonly [string, ...string[]], lines: readonly string[]) {
  const [directory] = projects;
  const paths = projects.map((project) => join(project, 'entries.mts'));
  const sources = Object.fromEntries(
    paths.map((path) => [relative(directory, path), lines.join('\n')]),
  );
  const program = compile(directory, sources, { module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();

  const files = paths.map((path) => {
    const statements: readonly ts.Statement[] = program.getSourceFile(path)?.statements ?? [];
    return {
      modules: statements
        .filter(ts.isImportDeclaration)
        .map(({ moduleSpecifier }) => checker.getSymbolAtLocation(moduleSpecifier)),
      aliases: statements
        .filter(ts.isTypeAliasDeclaration)
        .map(({ type }) => checker.getTypeFromTypeNode(type)),
    };
  });
  return { checker, files };
}

/**
 * The exported types that look their result up by a name, as `ToolSpec<'openai'>` does. They are
 * compared row by row, so it does not matter how the lookup is written.
 */
function tablesIn(specifiers: readonly string[], { checker, files }: ReturnType<typeof compileIn>) {
  return specifiers.flatMap((specifier, index) => {
    const module = files[0]?.modules[index];
    return (module ? checker.getExportsOfModule(module) : []).flatMap((symbol) => {
      const [parameter, ...others] = typeParametersOf(resolveAlias(symbol, checker));
      const bound = parameter?.constraint && checker.getTypeFromTypeNode(parameter.constraint);
      const keys = bound?.isUnion() && others.length === 0 ? bound.types : [];
      if (keys.length === 0 || !keys.every((key) => key.isStringLiteral())) return [];
      return [{ specifier, name: symbol.name, keys: keys.map(({ value }) => value) }];
    });
  });
}

function changesOfExport(
  oldExport: ts.Symbol,
  newExport: ts.Symbol,
  checker: ts.TypeChecker,
  comparison: TypeComparison,
): string[] {
  const { name } = oldExport;
  const isValue = (symbol: ts.Symbol) =>
    resolveAlias(symbol, checker).flags & ts.SymbolFlags.Value &&
    !symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
  const [before, after] = [resolveAlias(oldExport, checker), resolveAlias(newExport, checker)];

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
