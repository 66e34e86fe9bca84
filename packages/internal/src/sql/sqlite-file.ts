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

/** No database is smaller than one page of this size. */
const MIN_PAGE_BYTES = 512;

/** Checks the path and finds a driver now. The function that it returns opens the file. */
export function fileOpener(path: string): () => SqliteDatabase {
  if (path === '') throw mustBe('The path', 'that of a SQLite file', path);
  // A URL is not quoted, since it may hold a password.
  if (/^([a-z][a-z\d+]+:\/\/|file:)/i.test(path)) {
    throw invalidArgument('SQLite needs the path of a file, such as agentrig.db, and got a URL.');
  }
  const Driver = loadDriver();
  if (path === ':memory:') return () => new Driver(path);
  const file = process.getBuiltinModule('node:path').resolve(path);
  return () => {
    prepareFile(file);
    return new Driver(file);
  };
}

function loadDriver(): Driver {
  if (!globalThis.process?.getBuiltinModule) {
    throw invalidArgument('This runtime cannot open a SQLite file. Use PostgreSQL or Redis.');
  }
  const builtIn = readProperty(process.getBuiltinModule('node:sqlite'), 'DatabaseSync');
  try {
    return (builtIn ??
      process.getBuiltinModule('node:module').createRequire(import.meta.url)('libsql')) as Driver;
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
