import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type PriceFile, parsePriceFile } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { describeFileError, readTextFile } from '../read-text-file.js';

export async function readPriceFile(path: string): Promise<PriceFile> {
  const text = await readTextFile(path);
  try {
    return parsePriceFile(text);
  } catch (cause) {
    throw new Error(`cannot use ${path}: ${describeThrown(cause)}`, { cause });
  }
}

/** How every price file that this release writes begins, spaces aside. */
const OPENING = '{"version":1,"date":';

/** What a refresh would replace. It throws for any other file, such as `package.json`. */
export async function readOldPrices(path: string): Promise<PriceFile | 'none' | 'damaged'> {
  if (!existsSync(path)) return 'none';
  const text = await readTextFile(path).catch(() => undefined);
  try {
    return parsePriceFile(text);
  } catch (cause) {
    const opening = text?.replace(/\s/g, '').slice(0, OPENING.length);
    if (opening === '') return 'none';
    if (opening && OPENING.startsWith(opening)) return 'damaged';
    throw new Error(
      `cannot write ${path}: it exists, and is not a price file of this release. Remove it, or choose another --out.`,
      { cause },
    );
  }
}

/**
 * The old entries to keep, since sources drop retired models whose old calls still need a price.
 * An id that has become an alias, or one from another source, could hide a new entry and is dropped.
 */
export function retiredPrices(old: PriceFile | undefined, fresh: PriceFile): PriceFile['prices'] {
  if (old?.source !== fresh.source) return {};
  const aliased = new Set(
    Object.values(fresh.prices).flatMap(({ vendor, aliases = [] }) =>
      aliases.map((alias) => `${vendor}/${alias}`),
    ),
  );
  return Object.fromEntries(
    Object.entries(old.prices).filter(
      ([key, { vendor }]) => !aliased.has(key) && !aliased.has(`${vendor}/${key}`),
    ),
  );
}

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
