import { repeatTtlOf } from './durations.js';
import type { Admission, CircuitStore, GateStore, Owner, RepeatStore } from './gate-store.js';
import { memoryOnce } from './memory-once.js';
import { afterBegin, afterEnd, type History, NO_HISTORY } from './repeat-history.js';

/**
 * The default store, which lasts as long as the process. Make one yourself to share it among gates.
 *
 * @example
 * const store = memoryGateStore();
 * const gateFor = (user) => new AgenticGate({ store }).registerTool(refundTool(user));
 */
export function memoryGateStore(): GateStore {
  const circuits = new RecentMap<Circuit>();
  const histories = new RecentMap<KeptHistory>();
  const progress = new RecentMap<string>();
  return {
    circuits: memoryCircuits(circuits),
    repeats: memoryRepeats(histories, progress),
    once: memoryOnce(),
    forgetScope(owner) {
      circuits.deleteOwner(owner);
      histories.deleteOwner(owner);
      progress.deleteOwner(owner);
    },
  };
}

/** Only a circuit with failures takes up room. */
type Circuit = { readonly failures: number } & (
  | { readonly state: 'closed'; readonly tokens: readonly string[] }
  | { readonly state: 'open'; retryAt: number; probe?: string | undefined }
);

const HEALTHY: Admission = { admitted: true, failures: 0 };

function memoryCircuits(circuits: RecentMap<Circuit>): CircuitStore {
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
      if (!circuit || !acceptsVerdict(circuit, probe)) return false;
      circuits.delete(id, id.toolName);
      return circuit.state === 'open';
    },

    recordFailure(id, { token, probe }, { maxFailures, cooldownMs }) {
      const circuit = circuits.get(id, id.toolName);
      const tokens = circuit?.state === 'closed' ? circuit.tokens : [];
      if (circuit && (!acceptsVerdict(circuit, probe) || tokens.includes(token))) {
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

/** An open circuit accepts only the verdict of its current probe. */
function acceptsVerdict(circuit: Circuit, probe: string | undefined): boolean {
  return circuit.state === 'closed' || (probe !== undefined && probe === circuit.probe);
}

interface KeptHistory {
  readonly history: History;
  readonly expiresAt: number;
}

/** A scope has one progress, so its name in the map says nothing. */
const PROGRESS = '';

function memoryRepeats(histories: RecentMap<KeptHistory>, scopes: RecentMap<string>): RepeatStore {
  return {
    begin(id, call) {
      const now = Date.now();
      const kept = histories.get(id, id.call);
      const before = kept && now < kept.expiresAt ? kept : { history: NO_HISTORY, expiresAt: 0 };
      const { history, answer } = afterBegin(before.history, call, scopes.get(id, PROGRESS));
      const expiresAt = answer === 0 ? now + repeatTtlOf(id) : before.expiresAt;
      histories.set(id, id.call, { history, expiresAt });
      return answer;
    },

    end(id, token, digest, hasRun = true) {
      const kept = histories.get(id, id.call);
      if (!kept?.history.running.includes(token)) return;
      const history = afterEnd(kept.history, token, digest, hasRun, id.isDurable);
      histories.set(id, id.call, { ...kept, history });
      if (history.ownProgress === token) scopes.set(id, PROGRESS, token);
    },
  };
}

const GENERATION_SIZE = 50_000;

/**
 * Keeps the 50,000 to 100,000 entries that were used last. It drops a whole generation at a time,
 * since taking a Map's oldest entry again and again is slow in V8.
 */
class RecentMap<Value> {
  #young = new OwnedMap<Value>();
  #old = new OwnedMap<Value>();

  get(owner: Owner, name: string): Value | undefined {
    const young = this.#young.get(owner, name);
    if (young !== undefined) return young;
    const old = this.#old.get(owner, name);
    if (old !== undefined) this.set(owner, name, old);
    return old;
  }

  set(owner: Owner, name: string, value: Value): void {
    this.#old.delete(owner, name);
    this.#young.set(owner, name, value);
    if (this.#young.size < GENERATION_SIZE) return;
    this.#old = this.#young;
    this.#young = new OwnedMap();
  }

  delete(owner: Owner, name: string): void {
    this.#young.delete(owner, name);
    this.#old.delete(owner, name);
  }

  deleteOwner(owner: Owner): void {
    this.#young.deleteOwner(owner);
    this.#old.deleteOwner(owner);
  }

  deleteName(name: string): void {
    this.#young.deleteName(name);
    this.#old.deleteName(name);
  }
}

/** A map by tenant, scope and name. It is nested so that a whole scope can be dropped at once. */
class OwnedMap<Value> {
  size = 0;
  readonly #tenants = new Map<Owner['tenant'], Map<Owner['scope'], Map<string, Value>>>();

  get(owner: Owner, name: string): Value | undefined {
    return this.size === 0 ? undefined : this.#valuesOf(owner)?.get(name);
  }

  set({ tenant, scope }: Owner, name: string, value: Value): void {
    const scopes = this.#tenants.get(tenant) ?? new Map<Owner['scope'], Map<string, Value>>();
    const values = scopes.get(scope) ?? new Map<string, Value>();
    if (!values.has(name)) this.size++;
    this.#tenants.set(tenant, scopes.set(scope, values.set(name, value)));
  }

  delete(owner: Owner, name: string): void {
    const values = this.#valuesOf(owner);
    if (!values?.delete(name)) return;
    this.size--;
    if (values.size === 0) this.deleteOwner(owner);
  }

  deleteOwner({ tenant, scope }: Owner): void {
    const scopes = this.#tenants.get(tenant);
    if (!scopes) return;
    this.size -= scopes.get(scope)?.size ?? 0;
    scopes.delete(scope);
    if (scopes.size === 0) this.#tenants.delete(tenant);
  }

  deleteName(name: string): void {
    for (const [tenant, scopes] of this.#tenants) {
      for (const scope of scopes.keys()) this.delete({ tenant, scope }, name);
    }
  }

  #valuesOf({ tenant, scope }: Owner): Map<string, Value> | undefined {
    return this.#tenants.get(tenant)?.get(scope);
  }
}
