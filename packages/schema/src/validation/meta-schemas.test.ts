import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { DRAFT7_ID, DRAFT7_META_SCHEMA } from './meta-schemas.js';

test("is ajv's draft-07 meta-schema without its annotations", () => {
  const original = JSON.stringify(new Ajv().getSchema(DRAFT7_ID)?.schema);
  const { $schema, title, ...rules } = JSON.parse(original, function (key, value) {
    const isAnnotation = key === 'default' && !('readOnly' in this);
    return isAnnotation ? undefined : value;
  });
  expect(DRAFT7_META_SCHEMA).toEqual(rules);
});
