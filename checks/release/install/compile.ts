import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { compilerErrors } from '../compiler-errors.js';

/** Most programs here read the same frameworks' types, which are slow to parse. */
const parsed = new Map<string, ts.SourceFile | undefined>();

/** Writes `files` into a user's project and compiles them strictly, with nothing global. */
export function compile(
  directory: string,
  files: Record<string, string>,
  settings: ts.CompilerOptions,
): ts.Program {
  const options = { strict: true, target: ts.ScriptTarget.ES2022, types: [], ...settings };
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  host.getCurrentDirectory = () => directory;
  host.getSourceFile = (path, how) => {
    if (!path.includes('/node_modules/')) return parse(path, how);
    const key = JSON.stringify([path, how]);
    if (!parsed.has(key)) parsed.set(key, parse(path, how));
    return parsed.get(key);
  };

  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  const paths = Object.keys(files).map((name) => join(directory, name));
  return ts.createProgram(paths, options, host);
}

/** The errors in the user's files and in agentrig's declarations, but not in a framework's own. */
export function ownErrorsOf(program: ts.Program): string[] {
  const diagnostics = program
    .getSourceFiles()
    .filter(({ fileName }) => !/\/node_modules\/(?!@agentrig\/)/.test(fileName))
    .flatMap((file) => program.getSemanticDiagnostics(file));
  return errorsOf(program, diagnostics);
}

export function errorsOf(program: ts.Program, diagnostics?: readonly ts.Diagnostic[]): string[] {
  return compilerErrors(
    program,
    (path) => relative(program.getCurrentDirectory(), path),
    diagnostics,
  );
}
