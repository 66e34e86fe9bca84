import type { Admission, CircuitStore } from '../gate-store.js';
import type { RecentMap } from './recent-map.js';

/** Only a circuit with failures takes up room. */
export type Circuit = { readonly failures: number } & (
  | { readonly state: 'closed'; readonly tokens: readonly string[] }
  | { readonly state: 'open'; retryAt: number; probe?: string | undefined }
);

const HEALTHY: Admission = { admitted: true, failures: 0 };

export function memoryCircuits(circuits: RecentMap<Circuit>): CircuitStore {
  return {
    admit(id, { probeMs }) {
      const circuit = circuits.get(id, id.toolName);
      if (!circuit) return HEALTHY;
      const { failures } = circuit;
      if (circuit.state === 'closed') return { admitted: true, failures };
      if (Date.now() < circuit.retryAt) return { admitted: false, failures };
      circuit.retryAt = Date.now() + probeMs;
      circuit.probe = crypto.randomUUID();
      return { admitted: true, failures, probe: circuit.probe };
    },

    recordSuccess(id, probe) {
      const circuit = circuits.get(id, id.toolName);
      if (!circuit || !heeds(circuit, probe)) return false;
      circuits.delete(id, id.toolName);
      return circuit.state === 'open';
    },

    recordFailure(id, { token, probe }, { maxFailures, cooldownMs }) {
      const circuit = circuits.get(id, id.toolName);
      const tokens = circuit?.state === 'closed' ? circuit.tokens : [];
      if (circuit && (!heeds(circuit, probe) || tokens.includes(token))) {
        return { failures: circuit.failures, opened: false };
      }
      const failures = (circuit?.failures ?? 0) + 1;
      const opened = failures >= maxFailures;
      circuits.set(
        id,
        id.toolName,
        opened
          ? { failures, state: 'open', retryAt: Date.now() + cooldownMs }
          : { failures, state: 'closed', tokens: [...tokens, token] },
      );
      return { failures, opened };
    },

    releaseProbe(id, probe) {
      const circuit = circuits.get(id, id.toolName);
      if (circuit?.state !== 'open' || circuit.probe !== probe) return;
      circuit.retryAt = 0;
      circuit.probe = undefined;
    },

    reset(toolName, owner) {
      if (owner) circuits.delete(owner, toolName);
      else circuits.deleteName(toolName);
    },
  };
}

function heeds(circuit: Circuit, probe: string | undefined): boolean {
  return circuit.state === 'closed' || (probe !== undefined && probe === circuit.probe);
}
