// Connects to a state with a driver of the user's project.

import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RedisScriptClient } from '@agentrig/internal/redis-script';
import type { PostgresClient } from '@agentrig/internal/sql/postgres';
import type { SqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { answerWithin } from '@agentrig/internal/store-timeout';

export type Access = 'read' | 'write';

export interface Connection<Client> {
  readonly client: Client;
  /** Throws if what was read cannot be trusted. */
  close(): unknown;
}

export interface RedisConnection extends Connection<RedisScriptClient> {
  send(...command: string[]): Promise<unknown>;
}

type SqliteDriver = new (uri: string) => SqliteDatabase & { close(): void };

interface Emitter {
  on(event: 'error', listener: (error: unknown) => void): unknown;
}

interface Drivers {
  libsql: SqliteDriver;
  pg: { Pool: new (options: object) => PostgresClient & Emitter & { end(): Promise<void> } };
  postgres: (url: string, options: object) => PostgresClient & { end(options: object): unknown };
  redis: {
    createClient(options: object): RedisClient & {
      readonly isOpen: boolean;
      sendCommand(command: string[]): Promise<unknown>;
    };
  };
  ioredis: new (
    url: string,
    options: object,
  ) => RedisClient & { call(...command: string[]): Promise<unknown> };
}

type RedisClient = RedisScriptClient &
  Emitter & { connect(): Promise<unknown>; disconnect(): unknown };

const CONNECT_TIMEOUT_MS = 10_000;

/** The request that an error fails reports it. Without a listener, it would end the process. */
function ignore(): void {}

/** Never creates the file. To read it, it creates no other file either, and needs no right to. */
export async function connectToSqlite(
  path: string,
  access: Access,
): Promise<Connection<SqliteDatabase>> {
  const Driver = builtInSqlite() ?? (await loadDriver('libsql'));
  if (!Driver) {
    throw new Error('SQLite needs Node 22.15 or later, or a driver. Run `npm install libsql`.');
  }
  const file = realpathSync(path);
  const { mtimeMs } = statSync(file);
  // With no log beside it, nobody has it open. A reader that is not told so would create that log.
  const isAtRest = access === 'read' && !existsSync(`${file}-wal`);
  const mode = isAtRest ? 'immutable=1' : `mode=${access === 'read' ? 'ro' : 'rw'}`;
  const database = new Driver(`${pathToFileURL(file)}?${mode}`);
  return {
    client: {
      prepare: (text) => database.prepare(text),
      // The stores switch a file to WAL, which a reader may not do to a backup that is not.
      exec: (text) => (access === 'read' && /journal_mode/.test(text)) || database.exec(text),
    },
    close() {
      database.close();
      if (isAtRest && statSync(file).mtimeMs !== mtimeMs) {
        throw new Error('it changed while it was being read. Try again.');
      }
    },
  };
}

/** Before Node 22.15 and 23.10, it takes a URI for the name of a file. */
function builtInSqlite(): SqliteDriver | undefined {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if ((major === 22 && minor < 15) || (major === 23 && minor < 10)) return undefined;
  const sqlite = process.getBuiltinModule('node:sqlite') as
    | { DatabaseSync?: SqliteDriver }
    | undefined;
  return sqlite?.DatabaseSync;
}

export async function connectToPostgres(url: string): Promise<Connection<PostgresClient>> {
  const pg = await loadDriver('pg');
  if (pg) {
    const pool = new pg.Pool({
      connectionString: url,
      max: 2,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    pool.on('error', ignore);
    return { client: pool, close: () => pool.end() };
  }
  const postgres = await loadDriver('postgres');
  if (!postgres) throw missingDriver('PostgreSQL', 'pg', 'postgres');
  const client = postgres(url, { max: 2, connect_timeout: CONNECT_TIMEOUT_MS / 1000 });
  return { client, close: () => client.end({ timeout: 0 }) };
}

export async function connectToRedis(url: string): Promise<RedisConnection> {
  const connection = await newRedisConnection(url);
  // ioredis rejects with "Connection is closed", and gives the reason only to a listener.
  let reason: unknown;
  connection.client.on('error', (error) => {
    reason ??= error;
  });
  try {
    await answerWithin(CONNECT_TIMEOUT_MS, connection.client.connect(), 'Redis');
    return connection;
  } catch (error) {
    await connection.close();
    throw reason ?? error;
  }
}

async function newRedisConnection(
  url: string,
): Promise<RedisConnection & { readonly client: RedisClient }> {
  const redis = await loadDriver('redis');
  if (redis) {
    const client = redis.createClient({ url, socket: { reconnectStrategy: false } });
    return {
      client,
      send: (...command) => client.sendCommand(command),
      close: () => client.isOpen && client.disconnect(),
    };
  }
  const IoRedis = await loadDriver('ioredis');
  if (!IoRedis) throw missingDriver('Redis', 'redis', 'ioredis');
  const options = { lazyConnect: true, enableReadyCheck: false, retryStrategy: null };
  const client = new IoRedis(url, options);
  return {
    client,
    send: (...command) => client.call(...command),
    close: () => client.disconnect(),
  };
}

/** Looks in the current folder's project first, since the command may be installed elsewhere. */
async function loadDriver<Name extends keyof Drivers>(
  name: Name,
): Promise<Drivers[Name] | undefined> {
  for (const from of [join(process.cwd(), 'package.json'), import.meta.url]) {
    let path: string;
    try {
      path = createRequire(from).resolve(name);
    } catch {
      continue;
    }
    const driver = await import(pathToFileURL(path).href);
    return driver.default ?? driver;
  }
  return undefined;
}

function missingDriver(database: string, driver: string, other: string): Error {
  return new Error(
    `${database} needs a driver. Run \`npm install ${driver}\` in this folder, or run the command in a project that has ${driver} or ${other}.`,
  );
}
