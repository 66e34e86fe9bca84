import { join } from 'node:path';
import ts from 'typescript';
import { FENCED_BLOCK, type TextFile } from './pages.js';

export interface CodeBlock {
  readonly page: string;
  /** Of its opening fence. */
  readonly line: number;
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

export function codeBlocksOf({ path, text }: TextFile): CodeBlock[] {
  return [...text.matchAll(FENCED_BLOCK)]
    .filter(([, , language = '']) => /^(ts|typescript|js|javascript)$/.test(language))
    .map(({ index, 3: code = '' }) => ({
      page: path,
      line: text.slice(0, index).split('\n').length,
      code,
    }));
}

/** Checks each block as a module of its own, in this folder, where imports are the built packages. */
export function typeErrorsIn(blocks: readonly CodeBlock[]): string[] {
  const files = new Map(
    blocks.map((block, index) => [join(import.meta.dirname, `block-${index}.ts`), block]),
  );
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (path) => files.get(path)?.code ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], OPTIONS, host);

  return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
    const block = file && files.get(file.fileName);
    const place = block
      ? `${block.page}:${block.line + 1 + file.getLineAndCharacterOfPosition(start).line}`
      : file?.fileName;
    return `${place}: ${ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, 400)}`;
  });
}
