// Circuits. One that is closed and has no failures has no row, so a healthy call only reads.

import { type Database, NOW } from '@agentrig/internal/sql/database';
import { rowKey, type Statement, sql } from '@agentrig/internal/sql/statement';
import { CLOSED_TTL_MS, OPEN_TTL_MS, wholeMs } from '../durations.js';
import type { Admission, CircuitId, CircuitStore, FailureCount } from '../gate-store.js';
import { type Next, StateTable } from './state-table.js';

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
      circuits.change<Admission>(keyOf(id), (entry) => {
        const { failures } = entry?.state ?? HEALTHY;
        if (!entry?.state.open) return { answer: { admitted: true, failures } };
        const { state, expiresAt, now } = entry;
        if (now < state.retryAt) {
          const isStale = expiresAt + REFRESH_MS < now + OPEN_TTL_MS;
          const next = isStale ? opened(state) : undefined;
          return { answer: { admitted: false, failures }, next };
        }
        const probe = crypto.randomUUID();
        const next = opened({ failures, retryAt: now + wholeMs(probeMs), probe });
        return { answer: { admitted: true, failures, probe }, next };
      }),

    recordSuccess: (id, probe) =>
      circuits.change(keyOf(id), (entry) => {
        if (!entry || !mayReport(entry.state, probe)) return { answer: false };
        return { answer: entry.state.open, next: null };
      }),

    async recordFailure(id, { token, probe }, { maxFailures, cooldownMs }) {
      // A first failure may open the circuit, and there is then no row to read the time with.
      const [clock] = await database.read<{ now: unknown }>(
        sql`SELECT ${NOW[database.dialect]} AS now`,
      );
      const retryAt = Number(clock?.now) + wholeMs(cooldownMs);
      return circuits.change<FailureCount>(keyOf(id), (entry) => {
        const circuit = entry?.state ?? HEALTHY;
        const counts = circuit.open ? mayReport(circuit, probe) : !circuit.tokens.includes(token);
        if (!counts) return { answer: { failures: circuit.failures, opened: false } };
        const failures = circuit.failures + 1;
        if (circuit.open || failures >= maxFailures) {
          return { answer: { failures, opened: true }, next: opened({ failures, retryAt }) };
        }
        const state = { ...circuit, failures, tokens: [...circuit.tokens, token] };
        return { answer: { failures, opened: false }, next: { state, ttlMs: CLOSED_TTL_MS } };
      });
    },

    releaseProbe: (id, probe) =>
      circuits.change(keyOf(id), (entry) => {
        if (!entry?.state.open || entry.state.probe !== probe) return { answer: undefined };
        const next = opened({ failures: entry.state.failures, retryAt: 0 });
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

function opened(circuit: Omit<OpenCircuit, 'open'>): Next<Circuit> {
  return { state: { open: true, ...circuit }, ttlMs: OPEN_TTL_MS };
}
