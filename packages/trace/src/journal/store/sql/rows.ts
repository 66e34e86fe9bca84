// How runs and texts are kept in rows. Stored rows depend on all of it.

import { rowKey } from '@agentrig/internal/sql/statement';
import type { RunKey, RunStatus, StoredRun } from '../journal-store.js';

/** Drivers give an integer in any of these forms. */
export type Integer = number | bigint | string;

/** What tells one run from another. */
export interface KeyRow {
  readonly serial: Integer;
  /** `[tenant, id]` as JSON. */
  readonly name: string;
  /** How many entries it has. */
  readonly count: Integer;
}

export interface RunRow extends KeyRow {
  readonly status: RunStatus;
  readonly attempts: Integer;
  readonly setup: string;
  readonly spent: string;
  readonly error: string | null;
  readonly waits: string;
  readonly created: Integer;
  readonly updated: Integer;
}

/** A database or its driver would refuse or alter a NUL, a lone surrogate or a leading BOM. */
const NEEDS_ESCAPING = /^[\\\ufeff]|[\0\p{Surrogate}]/u;

/** Nearly every text is stored as it is. The others become JSON, behind a backslash. */
export function toColumn(text: string): string {
  return NEEDS_ESCAPING.test(text) ? `\\${JSON.stringify(text)}` : text;
}

export function fromColumn(column: string): string {
  return column.startsWith('\\') ? JSON.parse(column.slice(1)) : column;
}

export function idOf({ tenant, id }: RunKey): string {
  return rowKey(tenant, id);
}

/** The key's text if its id is only a digest of it. */
export function longIdOf(key: RunKey): string | null {
  const text = JSON.stringify([key.tenant, key.id]);
  return text === idOf(key) ? null : text;
}

export function toKey({ name }: KeyRow): RunKey {
  const [tenant, id]: [string | null, string] = JSON.parse(name);
  return { id, tenant: tenant ?? undefined };
}

export function toRun(row: RunRow): StoredRun {
  return {
    ...toKey(row),
    status: row.status,
    attempts: Number(row.attempts),
    setup: fromColumn(row.setup),
    spentUsd: Number(row.spent),
    error: row.error === null ? undefined : fromColumn(row.error),
    waits: JSON.parse(row.waits),
    createdAt: Number(row.created),
    updatedAt: Number(row.updated),
  };
}
