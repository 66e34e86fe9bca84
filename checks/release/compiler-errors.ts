import ts from 'typescript';

const MAX_MESSAGE_LENGTH = 400;

/** Each of a program's errors, with the line that it is about. `nameOf` says how to show a path. */
export function compilerErrors(
  program: ts.Program,
  nameOf: (path: string) => string,
  diagnostics = ts.getPreEmitDiagnostics(program),
): string[] {
  return diagnostics.map(({ file, start = 0, code, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, MAX_MESSAGE_LENGTH);
    if (!file) return `TS${code}: ${message}`;
    const line = file.text.split('\n')[file.getLineAndCharacterOfPosition(start).line] ?? '';
    return `${nameOf(file.fileName)}: TS${code}: ${message}\n    ${line.trim()}`;
  });
}
