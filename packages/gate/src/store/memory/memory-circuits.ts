import type { Admission, CircuitId, CircuitStore } from '../gate-store.js';
import { circuitText } from '../ids.js';
import { RecentMap } from './recent-map.js';

/** Only a circuit with failures takes up room. */
type Circuit = { readonly toolName: string; failures: number } & (
  | { readonly state: 'closed'; readonly tokens: readonly string[] }
  | { readonly state: 'open'; retryAt: number; probe?: string | undefined }
);

const HEALTHY: Admission = { admitted: true, failures: 0 };

export function memoryCircuits(): CircuitStore {
  const circuits = new RecentMap<Circuit>();
  const find = (id: CircuitId): Circuit | undefined =>
    circuits.isEmpty ? undefined : circuits.get(keyOf(id));

  return {
    admit(id, { probeMs }) {
      const circuit = find(id);
      if (!circuit) return HEALTHY;
      const { failures } = circuit;
      if (circuit.state === 'closed') return { admitted: true, failures };
      if (Date.now() < circuit.retryAt) return { admitted: false, failures };
      circuit.retryAt = Date.now() + probeMs;
      circuit.probe = crypto.randomUUID();
      return { admitted: true, failures, probe: circuit.probe };
    },

    recordSuccess(id, probe) {
      const circuit = find(id);
      if (!circuit || !heeds(circuit, probe)) return false;
      circuits.delete(keyOf(id));
      return circuit.state === 'open';
    },

    recordFailure(id, { token, probe }, { maxFailures, cooldownMs }) {
      const circuit = find(id);
      const tokens = circuit?.state === 'closed' ? circuit.tokens : [];
      if (circuit && (!heeds(circuit, probe) || tokens.includes(token))) {
        return { failures: circuit.failures, opened: false };
      }
      const { toolName } = id;
      const failures = (circuit?.failures ?? 0) + 1;
      const opened = failures >= maxFailures;
      circuits.set(
        keyOf(id),
        opened
          ? { toolName, failures, state: 'open', retryAt: Date.now() + cooldownMs }
          : { toolName, failures, state: 'closed', tokens: [...tokens, token] },
      );
      return { failures, opened };
    },

    releaseProbe(id, probe) {
      const circuit = find(id);
      if (circuit?.state !== 'open' || circuit.probe !== probe) return;
      circuit.retryAt = 0;
      circuit.probe = undefined;
    },

    reset(toolName, owner) {
      if (owner) circuits.delete(keyOf({ ...owner, toolName }));
      else circuits.deleteWhere((circuit) => circuit.toolName === toolName);
    },
  };
}

function heeds(circuit: Circuit, probe: string | undefined): boolean {
  return circuit.state === 'closed' || (probe !== undefined && probe === circuit.probe);
}

function keyOf(id: CircuitId): string {
  return circuitText(id.toolName, id);
}
