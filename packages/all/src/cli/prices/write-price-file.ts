import { randomUUID } from 'node:crypto';
import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { PriceFile } from '@agentrig/cost';
import { describeFileError } from '../read-text-file.js';

/** Replaces the file in one step, so that a reader or a crash finds the old one or the new one. */
export async function writePriceFile(path: string, file: PriceFile): Promise<void> {
  // Renaming onto a link would replace the link, and leave the file that others read as it was.
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, `${JSON.stringify(file, null, 2)}\n`, { flush: true });
    await rename(draft, target);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw new Error(`cannot write ${path}: ${describeFileError(cause)}`, { cause });
  }
}
