import { Pool } from 'pg';
import postgres from 'postgres';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { postgresUrl } from '../testing/postgres-url.js';
import { openTestDatabases } from '../testing/sql-databases.js';
import { NOW, query } from './database.js';
import { postgresDatabase } from './postgres.js';
import { withSchema } from './schema.js';
import { sqliteDatabase } from './sqlite.js';
import { list, raw, rowKey, sql } from './statement.js';

const databases = openTestDatabases();
afterAll(databases.close);

const create = (prefix) => [`CREATE TABLE ${prefix}_notes (id TEXT PRIMARY KEY, n INTEGER)`];
const NOTES = { name: 'notes', migrations: [create] };
const addColumn = (prefix) => [`ALTER TABLE ${prefix}_notes ADD COLUMN extra TEXT`];
const LATER_NOTES = { name: 'notes', migrations: [create, addColumn] };

describe.each([
  ...databases.sqlite.map(([name, source]) => [name, () => sqliteDatabase(source, 2000)]),
  ...databases.postgres.map(([name, client]) => [name, () => postgresDatabase(client)]),
])('%s', (_, open) => {
  function setUp() {
    const prefix = databases.newPrefix();
    const table = raw(`${prefix}_notes`);
    return { prefix, table, database: withSchema(open(), NOTES, prefix) };
  }

  test('any id has a row of its own', async () => {
    const { database, table } = setUp();
    const long = 'x'.repeat(2 ** 20);
    const ids = ["'; --", '?', '$1', 'a\0', 'a\0b', '\ud800', '\ud801', '\ufffd', long, `${long}y`];
    const rows = list(ids.map((id, n) => sql`(${rowKey(id)}, ${n})`));
    await database.write(sql`INSERT INTO ${table} VALUES ${rows}`);
    for (const [n, id] of ids.entries()) {
      const found = await database.read(sql`SELECT n FROM ${table} WHERE id = ${rowKey(id)}`);
      expect(found).toEqual([{ n }]);
    }
  });

  test('a transaction that fails leaves nothing, and the next one works', async () => {
    const { database, table } = setUp();
    const insert = sql`INSERT INTO ${table} VALUES (${'a'}, ${null}) RETURNING id`;
    const failing = database.transaction(function* () {
      yield insert;
      yield insert;
    });
    await expect(failing).rejects.toThrow(/unique/i);
    expect(await database.transaction(() => query(insert))).toEqual([{ id: 'a' }]);
  });

  test('more requests than connections each get their own answer', async () => {
    const database = open();
    const echo = async (n) => {
      const select = sql`SELECT CAST(${n} AS INTEGER) AS n, ${raw(`${n % 3}`)} AS variant`;
      return (await database.read(select))[0].n;
    };
    const numbers = Array.from({ length: 60 }, (_, n) => n);
    expect(await Promise.all(numbers.map((n) => echo(n).then(echo)))).toEqual(numbers);
  });

  test('a write that fails does not take those beside it along', async () => {
    const { database, table } = setUp();
    await database.write(sql`INSERT INTO ${table} VALUES ('taken', 0)`);
    const outcomes = await Promise.allSettled(
      ['a', 'taken', 'b'].map((id) => database.write(sql`INSERT INTO ${table} VALUES (${id}, 1)`)),
    );
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    const rows = await database.read(sql`SELECT id FROM ${table} WHERE n = 1 ORDER BY id`);
    expect(rows).toEqual([{ id: 'a' }, { id: 'b' }]);
  });

  test("its time is today's, in milliseconds", async () => {
    const database = open();
    const [{ now }] = await database.read(sql`SELECT ${NOW[database.dialect]} AS now`);
    expect(Math.abs(Number(now) - Date.now())).toBeLessThan(60_000);
  });

  test('many stores may create the tables at once', async () => {
    const { prefix, table } = setUp();
    const counts = Array.from({ length: 8 }, () =>
      withSchema(open(), NOTES, prefix).read(sql`SELECT id FROM ${table}`),
    );
    expect(await Promise.all(counts)).toEqual(Array(8).fill([]));
  });

  test('an older schema is migrated with its rows, and a newer one is refused', async () => {
    const { database, prefix, table } = setUp();
    await database.write(sql`INSERT INTO ${table} VALUES ('a', 1)`);
    const select = sql`SELECT id, extra FROM ${table}`;
    const rows = await withSchema(open(), LATER_NOTES, prefix).read(select);
    expect(rows).toEqual([{ id: 'a', extra: null }]);
    await expect(withSchema(open(), NOTES, prefix).read(select)).rejects.toThrow(
      'have version 2, and this release of agentrig knows only 1',
    );
  });
});

describe.skipIf(!postgresUrl)('a client of the postgres package', () => {
  function open(options) {
    const client = postgres(postgresUrl, options);
    onTestFinished(() => client.end());
    return postgresDatabase(client);
  }

  test('is sent no notice when a second schema shares the table of versions', async () => {
    const onnotice = vi.fn();
    const [database, prefix] = [open({ onnotice }), databases.newPrefix()];
    for (const schema of [NOTES, { name: 'other', migrations: [() => []] }]) {
      await withSchema(database, schema, prefix).read(sql`SELECT 1`);
    }
    expect(onnotice).not.toHaveBeenCalled();
  });

  test('is refused if it renames columns', async () => {
    const database = withSchema(open({ transform: postgres.pascal }), NOTES, databases.newPrefix());
    await expect(database.read(sql`SELECT 1`)).rejects.toThrow('lowercase column names');
  });
});

test.skipIf(!postgresUrl)(
  'a pg pool in binary mode, which garbles integers, is refused',
  async () => {
    const pool = new Pool({ connectionString: postgresUrl, binary: true });
    onTestFinished(() => pool.end());
    const database = withSchema(postgresDatabase(pool), NOTES, databases.newPrefix());
    await expect(database.read(sql`SELECT 1`)).rejects.toThrow('exact integers');
  },
);
