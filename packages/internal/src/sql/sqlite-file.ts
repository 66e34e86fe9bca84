// Opens a SQLite file by its path.

import { invalidArgument, mustBe } from '../arguments.js';
import { readProperty } from '../unknown-values.js';

/** An open database of `node:sqlite`, `bun:sqlite`, `better-sqlite3` or `libsql`. */
export interface SqliteDatabase {
  /** Runs SQL that has no parameters. */
  exec(sql: string): unknown;
  /** Compiles one statement. */
  prepare(sql: string): unknown;
}

type Driver = new (path: string) => SqliteDatabase;

export interface OpenedDatabase {
  readonly connection: SqliteDatabase;
  /** Whether its file has been deleted or replaced, as far as that is known. */
  isDetached(): boolean;
}

/**
 * A file has one connection, or each hot reload would cost file descriptors. It is held weakly, so
 * that the file is closed once nothing uses it.
 */
const openFiles = /* @__PURE__ */ new Map<string, WeakRef<OpenedDatabase>>();

/** No database is smaller than one page of this size. */
const MIN_PAGE_BYTES = 512;

/** Checks the path and finds a driver now. The function that it returns opens the file. */
export function fileOpener(path: string): () => OpenedDatabase {
  if (path === '') throw mustBe('The path', 'that of a SQLite file', path);
  // A URL is not quoted, since it may hold a password.
  if (/^([a-z][a-z\d+]+:\/\/|file:)/i.test(path)) {
    throw invalidArgument('SQLite needs the path of a file, such as agentrig.db, and got a URL.');
  }
  const Driver = loadDriver();
  if (path === ':memory:') return () => ({ connection: new Driver(path), isDetached: () => false });
  const file = process.getBuiltinModule('node:path').resolve(path);
  return () => {
    const known = openFiles.get(file)?.deref();
    if (known && !known.isDetached()) return known;
    prepareFile(file);
    const connection = new Driver(file);
    const inode = inodeOf(file);
    const opened = { connection, isDetached: () => inodeOf(file) !== inode };
    openFiles.set(file, new WeakRef(opened));
    return opened;
  };
}

/** No other file can be given this number while a connection keeps its own open. */
export function inodeOf(file: string): bigint | undefined {
  try {
    return process.getBuiltinModule('node:fs').statSync(file, { bigint: true }).ino;
  } catch {
    return undefined;
  }
}

function loadDriver(): Driver {
  if (!globalThis.process?.getBuiltinModule) {
    throw invalidArgument('This runtime cannot open a SQLite file. Use PostgreSQL or Redis.');
  }
  const builtIn = readProperty(process.getBuiltinModule('node:sqlite'), 'DatabaseSync');
  try {
    if (builtIn) return builtIn as Driver;
    // A bundler that turns this module into CommonJS leaves `import.meta` empty.
    const here = import.meta.url ?? __filename;
    return process.getBuiltinModule('node:module').createRequire(here)('libsql') as Driver;
  } catch (cause) {
    throw invalidArgument(
      'This version of Node has no node:sqlite, and libsql could not be loaded. Run `npm install libsql`, or use Node 22.13 or later.',
      { cause },
    );
  }
}

/**
 * Creates a missing file so that only its owner can read it. SQLite gives its journal files the same
 * mode. A file that exists is never opened here, since closing it would drop this process's locks.
 */
function prepareFile(file: string): void {
  const fs = process.getBuiltinModule('node:fs');
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) {
    fs.mkdirSync(process.getBuiltinModule('node:path').dirname(file), { recursive: true });
    fs.writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  } else if (!stats.isFile() || (stats.size > 0 && stats.size < MIN_PAGE_BYTES)) {
    // SQLite refuses other files itself, but takes one of a single byte for empty and overwrites it.
    throw new Error('file is not a database');
  }
}
