// Tells traces from a state, and one kind of state from another.

import { open, stat } from 'node:fs/promises';
import { describeFileError } from '../read-text-file.js';
import { checkPasswordIsEscaped } from './passwords.js';

export interface StateSource {
  readonly kind: 'sqlite' | 'postgres' | 'redis';
  /** A path, or a URL that may hold a password. */
  readonly location: string;
  readonly prefix: string | undefined;
}

export type Source = StateSource | { readonly kind: 'traces'; readonly paths: readonly string[] };

export interface SourceFlags {
  readonly prefix?: string;
}

const SQLITE_HEADER = 'SQLite format 3\0';
const A_STATE = 'a SQLite file, or a postgres:// or redis:// URL';

/** With no location, it is the state in `AGENTRIG_STATE`. */
export async function findSource(given: readonly string[], flags: SourceFlags): Promise<Source> {
  const locations = given.length > 0 ? given : [process.env.AGENTRIG_STATE?.trim() ?? ''];
  if (locations.includes('')) {
    throw new Error(
      `name a source, or set AGENTRIG_STATE. It is a trace file or folder, ${A_STATE}.`,
    );
  }
  for (const location of locations) {
    const kind = await stateKindOf(location);
    if (!kind) continue;
    if (locations.length > 1) throw new Error(`${location} is a state, which is read on its own`);
    const prefix = flags.prefix ?? (process.env.AGENTRIG_STATE_PREFIX || undefined);
    return { kind, location, prefix };
  }
  if (flags.prefix !== undefined) throw new Error('--prefix is for a state, and not for traces');
  return { kind: 'traces', paths: locations };
}

export async function findState(
  given: string | undefined,
  flags: SourceFlags,
): Promise<StateSource> {
  if (!(given ?? process.env.AGENTRIG_STATE)) {
    throw new Error(`name a state, or set AGENTRIG_STATE. It is ${A_STATE}.`);
  }
  const source = await findSource(given === undefined ? [] : [given], flags);
  if (source.kind !== 'traces') return source;
  throw new Error(`${source.paths.join(', ')} is not a state. This command needs ${A_STATE}.`);
}

async function stateKindOf(location: string): Promise<StateSource['kind'] | undefined> {
  const scheme = /^([a-z][a-z\d+]+):\/\//i.exec(location)?.[1]?.toLowerCase();
  if (scheme === undefined) return (await isSqliteFile(location)) ? 'sqlite' : undefined;
  checkPasswordIsEscaped(location);
  if (scheme === 'postgres' || scheme === 'postgresql') return 'postgres';
  if (scheme === 'redis' || scheme === 'rediss') return 'redis';
  throw new Error(`cannot read a ${scheme}:// URL. A state is ${A_STATE}.`);
}

async function isSqliteFile(path: string): Promise<boolean> {
  try {
    // What is read from a pipe cannot be read again.
    if (!(await stat(path)).isFile()) return false;
    if (/\.(?:db|sqlite3?)$/i.test(path)) return true;
    const file = await open(path);
    const { buffer } = await file
      .read(Buffer.alloc(SQLITE_HEADER.length))
      .finally(() => file.close());
    return buffer.toString('latin1') === SQLITE_HEADER;
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${describeFileError(cause)}`, { cause });
  }
}
