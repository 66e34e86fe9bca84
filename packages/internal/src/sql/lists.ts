// A list travels as one JSON parameter, so that a statement has the same text and plan for any number
// of items.

import type { Dialect } from './database.js';
import { type Statement, sql } from './statement.js';

/** The `postgres` package would encode a parameter of the type JSON a second time. */
export function jsonParameter(dialect: Dialect, value: unknown): Statement {
  const text = sql`${JSON.stringify(value)}`;
  return dialect === 'sqlite' ? text : sql`${text}::text::json`;
}

/** A table of the texts in their order. It has the columns `value` and `key`, which counts from 0. */
export function itemsOf(dialect: Dialect, texts: readonly string[]): Statement {
  const json = jsonParameter(dialect, texts);
  return dialect === 'sqlite'
    ? sql`json_each(${json})`
    : sql`(SELECT value, ordinality - 1 AS key
        FROM json_array_elements_text(${json}) WITH ORDINALITY) AS items`;
}

/** Follows a column. With `IN`, PostgreSQL would expect a hundred items, and might scan for them. */
export function isOneOf(
  dialect: Dialect,
  texts: readonly string[],
  type: 'TEXT' | 'BIGINT' = 'TEXT',
): Statement {
  const value = type === 'TEXT' ? sql`value` : sql`CAST(value AS BIGINT)`;
  const items = sql`SELECT ${value} FROM ${itemsOf(dialect, texts)}`;
  return dialect === 'sqlite' ? sql`IN (${items})` : sql`= ANY (ARRAY(${items}))`;
}
