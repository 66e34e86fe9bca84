// Circuits. One that is closed and has no failures has no row, so a healthy call only reads.

import type { Database } from '@agentrig/internal/sql/database';
import { rowKey, type Statement, sql } from '@agentrig/internal/sql/statement';
import { CLOSED_TTL_MS, OPEN_TTL_MS, wholeMs } from '../durations.js';
import type { Admission, CircuitId, CircuitStore, FailureCount } from '../gate-store.js';
import { type Entry, StateTable } from './state-table.js';

/** Refusals put off an open circuit's expiry at most this often, so that most need no write. */
const REFRESH_MS = 60_000;

type Circuit = ClosedCircuit | OpenCircuit;

interface ClosedCircuit {
  readonly open: false;
  readonly failures: number;
  /** The tokens of the failures that have been counted. */
  readonly tokens: readonly string[];
}

interface OpenCircuit {
  readonly open: true;
  readonly failures: number;
  /** When the next probe may start. */
  readonly retryAt: number;
  readonly probe?: string;
}

const HEALTHY: Circuit = { open: false, failures: 0, tokens: [] };

export function sqlCircuits(database: Database, table: Statement): CircuitStore {
  const circuits = new StateTable<Circuit>(database, table);
  return {
    admit: (id, { probeMs }) =>
      circuits.change<Admission>(keyOf(id), (entry, now) => {
        const { failures } = entry?.state ?? HEALTHY;
        if (!entry?.state.open) return { answer: { admitted: true, failures } };
        if (now < entry.state.retryAt) {
          const isStale = entry.expiresAt + REFRESH_MS < now + OPEN_TTL_MS;
          const next = isStale ? { ...entry, expiresAt: now + OPEN_TTL_MS } : undefined;
          return { answer: { admitted: false, failures }, next };
        }
        const probe = crypto.randomUUID();
        const next = opened({ failures, retryAt: now + wholeMs(probeMs), probe }, now);
        return { answer: { admitted: true, failures, probe }, next };
      }),

    recordSuccess: (id, probe) =>
      circuits.change(keyOf(id), (entry) => {
        if (!entry || !mayReport(entry.state, probe)) return { answer: false };
        return { answer: entry.state.open, next: null };
      }),

    recordFailure: (id, { token, probe }, { maxFailures, cooldownMs }) =>
      circuits.change<FailureCount>(keyOf(id), (entry, now) => {
        const circuit = entry?.state ?? HEALTHY;
        const counts = circuit.open ? mayReport(circuit, probe) : !circuit.tokens.includes(token);
        if (!counts) return { answer: { failures: circuit.failures, opened: false } };
        const failures = circuit.failures + 1;
        if (circuit.open || failures >= maxFailures) {
          const next = opened({ failures, retryAt: now + wholeMs(cooldownMs) }, now);
          return { answer: { failures, opened: true }, next };
        }
        const state = { ...circuit, failures, tokens: [...circuit.tokens, token] };
        const next = { state, expiresAt: now + CLOSED_TTL_MS };
        return { answer: { failures, opened: false }, next };
      }),

    releaseProbe: (id, probe) =>
      circuits.change(keyOf(id), (entry, now) => {
        if (!entry?.state.open || entry.state.probe !== probe) return { answer: undefined };
        const next = opened({ failures: entry.state.failures, retryAt: 0 }, now);
        return { answer: undefined, next };
      }),

    async reset(toolName, owner) {
      const tool = rowKey(toolName);
      const chosen = owner
        ? sql`id = ${keyOf({ ...owner, toolName })}`
        : sql`id > ${`${tool} `} AND id < ${`${tool}!`}`;
      await database.write(sql`DELETE FROM ${table} WHERE ${chosen}`);
    },
  };
}

/** The tool comes first and ends in a space, so its circuits sort before its name and a `!`. */
function keyOf({ toolName, tenant, scope }: CircuitId): string {
  return `${rowKey(toolName)} ${rowKey(tenant, scope)}`;
}

/** An open circuit takes the verdict of its current probe only. */
function mayReport(circuit: Circuit, probe: string | undefined): boolean {
  return !circuit.open || (probe !== undefined && probe === circuit.probe);
}

function opened(circuit: Omit<OpenCircuit, 'open'>, now: number): Entry<Circuit> {
  return { state: { open: true, ...circuit }, expiresAt: now + OPEN_TTL_MS };
}
