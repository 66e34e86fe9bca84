// A store written from the public types and their comments alone. It shares no code with the others.
import type {
  Admission,
  CircuitId,
  CircuitRules,
  CircuitStore,
  Claim,
  DoneRecord,
  FailureCount,
  GateStore,
  OnceId,
  OnceRecord,
  OnceStore,
  OpenRecord,
  Owner,
  RepeatId,
  RepeatStore,
} from '@agentrig/gate';

const textOf = (...parts: (string | undefined)[]): string => JSON.stringify(parts);
const circuitText = (id: CircuitId): string => textOf(id.toolName, id.tenant, id.scope);
const repeatText = (id: RepeatId): string => textOf(id.call, id.tenant, id.scope);
const onceText = (id: OnceId): string => textOf(id.toolName, id.tenant, id.key);

interface CircuitRow {
  readonly toolName: string;
  readonly tokens: Set<string>;
  failures: number;
  retryAt?: number;
  probe?: string | undefined;
}

class Circuits implements CircuitStore {
  readonly #rows = new Map<string, CircuitRow>();

  async admit(id: CircuitId, { probeMs }: CircuitRules): Promise<Admission> {
    const row = this.#rows.get(circuitText(id));
    if (row?.retryAt === undefined) return { admitted: true, failures: row?.failures ?? 0 };
    if (Date.now() < row.retryAt) return { admitted: false, failures: row.failures };
    row.retryAt = Date.now() + probeMs;
    row.probe = crypto.randomUUID();
    return { admitted: true, failures: row.failures, probe: row.probe };
  }

  async recordSuccess(id: CircuitId, probe: string | undefined): Promise<boolean> {
    const row = this.#rows.get(circuitText(id));
    const isOpen = row?.retryAt !== undefined;
    if (isOpen && !(probe && probe === row.probe)) return false;
    this.#rows.delete(circuitText(id));
    return isOpen;
  }

  async recordFailure(
    id: CircuitId,
    { token, probe }: { token: string; probe: string | undefined },
    { maxFailures, cooldownMs }: CircuitRules,
  ): Promise<FailureCount> {
    const fresh: CircuitRow = { toolName: id.toolName, tokens: new Set(), failures: 0 };
    const row = this.#rows.get(circuitText(id)) ?? fresh;
    this.#rows.set(circuitText(id), row);
    const counts =
      row.retryAt === undefined ? !row.tokens.has(token) : probe && probe === row.probe;
    if (!counts) return { failures: row.failures, opened: false };
    row.tokens.add(token);
    row.probe = undefined;
    const opened = ++row.failures >= maxFailures;
    if (opened) row.retryAt = Date.now() + cooldownMs;
    return { failures: row.failures, opened };
  }

  async releaseProbe(id: CircuitId, probe: string): Promise<void> {
    const row = this.#rows.get(circuitText(id));
    if (row?.probe === probe) Object.assign(row, { probe: undefined, retryAt: 0 });
  }

  async reset(toolName: string, owner: Owner | undefined): Promise<void> {
    for (const [text, row] of this.#rows) {
      const matches = owner
        ? text === circuitText({ ...owner, toolName })
        : row.toolName === toolName;
      if (matches) this.#rows.delete(text);
    }
  }
}

interface RepeatRow {
  readonly running: Set<string>;
  results: string[];
  readonly refusedTurns: Set<string>;
}

class Repeats implements RepeatStore {
  readonly #rows = new Map<string, RepeatRow>();

  async begin(id: RepeatId, call: { token: string; turn: string; maxRepeats: number }) {
    const fresh: RepeatRow = { running: new Set(), results: [], refusedTurns: new Set() };
    const row = this.#rows.get(repeatText(id)) ?? fresh;
    this.#rows.set(repeatText(id), row);
    const isFull = row.running.size + row.results.length >= call.maxRepeats;
    if (isFull && !row.running.has(call.token)) return row.refusedTurns.add(call.turn).size;
    row.running.add(call.token);
    return 0;
  }

  async end(id: RepeatId, token: string, digest: string | undefined): Promise<void> {
    const row = this.#rows.get(repeatText(id));
    if (!row?.running.delete(token) || digest === undefined) return;
    if (row.results.some((earlier) => earlier !== digest)) {
      row.results = [];
      row.refusedTurns.clear();
    }
    row.results.push(digest);
  }
}

interface OnceRow {
  readonly id: OnceId;
  readonly record: OpenRecord | DoneRecord;
  /** The end of a claim's lease, or of a result's life. */
  readonly until: number;
}

class Once implements OnceStore {
  readonly #rows = new Map<string, OnceRow>();

  async inspect(id: OnceId): Promise<OnceRecord | undefined> {
    return this.#read(id);
  }

  async claim(id: OnceId, claim: Claim, leaseMs: number): Promise<OnceRecord> {
    const record: OpenRecord = { ...claim, state: 'running', startedAt: Date.now() };
    return this.#read(id) ?? this.#write(id, record, leaseMs);
  }

  async renew(id: OnceId, token: string, leaseMs: number): Promise<void> {
    const held = this.#heldBy(id, token);
    if (held) this.#write(id, held, leaseMs);
  }

  async abandon(id: OnceId, token: string): Promise<void> {
    const held = this.#heldBy(id, token);
    if (held) this.#write(id, { ...held, state: 'unknown' }, 0);
  }

  async release(id: OnceId, token: string): Promise<boolean> {
    return this.#heldBy(id, token) !== undefined && this.#rows.delete(onceText(id));
  }

  async complete(id: OnceId, { token, args }: Claim, result: string | undefined, ttlMs: number) {
    if (this.#read(id) && !this.#heldBy(id, token)) return false;
    this.#write(id, { state: 'done', args, result }, ttlMs);
    return true;
  }

  async listUnknown(): Promise<(OnceId & OpenRecord)[]> {
    return [...this.#rows.values()].flatMap(({ id }) => {
      const record = this.#read(id);
      return record?.state === 'unknown' ? { ...id, ...record } : [];
    });
  }

  #read(id: OnceId): OnceRecord | undefined {
    const row = this.#rows.get(onceText(id));
    if (!row || Date.now() < row.until) return row?.record;
    return row.record.state === 'done' ? undefined : { ...row.record, state: 'unknown' };
  }

  #heldBy(id: OnceId, token: string): OpenRecord | undefined {
    const record = this.#rows.get(onceText(id))?.record;
    return record?.state !== 'done' && record?.token === token ? record : undefined;
  }

  #write(id: OnceId, record: OnceRecord, lifeMs: number): OnceRecord {
    this.#rows.set(onceText(id), { id, record, until: Date.now() + lifeMs });
    return record;
  }
}

export function customStore(): GateStore {
  return { circuits: new Circuits(), repeats: new Repeats(), once: new Once() };
}
