import { join } from 'node:path';
import ts from 'typescript';
import { compilerErrors } from '../compiler-errors.js';
import type { Page } from './pages.js';

export interface CodeBlock {
  readonly page: string;
  readonly code: string;
}

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  target: ts.ScriptTarget.ES2022,
  strict: true,
  skipLibCheck: true,
  noEmit: true,
  types: ['node'],
};

export function codeBlocksOf({ path, tokens }: Page): CodeBlock[] {
  return tokens
    .filter((token) => token.type === 'code')
    .filter(({ lang = '' }) => /^([cm]?[jt]sx?|typescript|javascript)\b/i.test(lang))
    .map(({ text }) => ({ page: path, code: text }));
}

/** Checks each block as a module of its own, in this folder, where imports are the built packages. */
export function typeErrorsIn(blocks: readonly CodeBlock[]): string[] {
  const files = new Map(
    blocks.map((block, index) => [join(import.meta.dirname, `block-${index}.ts`), block]),
  );
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (path) => files.get(path)?.code ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], OPTIONS, host);
  return compilerErrors(program, (path) => files.get(path)?.page ?? path);
}
