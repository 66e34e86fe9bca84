import { runInNewContext } from 'node:vm';
import {
  compileSchema,
  createJsonStream,
  isValid,
  parseJson,
  safeParseJson,
  validate,
} from '@agentrig/schema';
import { compileArguments } from '@agentrig/schema/internal';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { describe, expect, test } from 'vitest';

type Result = StandardSchemaV1.Result<unknown>;

const deferrals: Record<string, (result: Result) => unknown> = {
  // biome-ignore lint/suspicious/noThenProperty: A thenable is what is being tested.
  'a bare thenable': (result) => ({ then: (resolve: (value: Result) => void) => resolve(result) }),
  "another realm's promise": runInNewContext('(result) => Promise.resolve(result)'),
};

describe.each(Object.entries(deferrals))('a schema that answers with %s', (_name, defer) => {
  const issues = [{ path: '$', message: 'not ok' }];
  const schema: StandardSchemaV1 = {
    '~standard': {
      version: 1,
      vendor: 'test',
      validate(value) {
        const isOk = JSON.stringify(value) === '{"ok":true}';
        return defer(isOk ? { value } : { issues: [{ message: 'not ok' }] }) as Promise<Result>;
      },
    },
  };

  test.each([
    ['compileSchema', compileSchema(schema)],
    ['compileSchema with align', compileSchema(schema, { align: true })],
    ['compileArguments', compileArguments(schema)],
  ])('is awaited by %s', async (_entry, compiled) => {
    expect(await compiled.check({ ok: true })).toEqual({ value: { ok: true } });
    expect(await compiled.check({ ok: false })).toEqual({ issues });
    expect(await compiled.parse('{"ok": true}')).toMatchObject({ value: { ok: true } });
    expect(await compiled.parse('{"ok": false}')).toMatchObject({ error: { issues } });
  });

  test('is awaited for each value in a reply', async () => {
    const reply = 'Not {"other": 1} but {"ok": true}';
    expect(await compileSchema(schema).parse(reply)).toMatchObject({ value: { ok: true } });
  });

  test('is refused by the synchronous functions, for a valid and an invalid value', () => {
    for (const value of [{ ok: true }, { ok: false }]) {
      const text = JSON.stringify(value);
      const stream = createJsonStream({ schema });
      stream.push(text);

      expect(() => isValid(schema, value)).toThrow(/asynchronously/);
      expect(() => validate(schema, value)).toThrow(/asynchronously/);
      expect(() => parseJson(text, { schema })).toThrow(/asynchronously/);
      expect(() => safeParseJson(text, { schema })).toThrow(/asynchronously/);
      expect(() => stream.end()).toThrow(/asynchronously/);
    }
  });
});
