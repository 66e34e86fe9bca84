import { readFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { encodingOf } from '@agentrig/internal/text-encoding';
import { readProperty } from '@agentrig/internal/unknown-values';

/** Reads UTF-8, or UTF-16 with a byte order mark. Other bytes are an error, never a guess. */
export async function readTextFile(path: string): Promise<string> {
  try {
    const bytes = await readFile(path);
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${describeFileError(cause)}`, { cause });
  }
}

/** The system's own words, such as `no such file or directory`, without Node's codes around them. */
export function describeFileError(error: unknown): string {
  const [, words] = getSystemErrorMap().get(Number(readProperty(error, 'errno'))) ?? [];
  return words ?? describeThrown(error);
}
