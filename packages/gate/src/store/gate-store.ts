/** The memory store answers at once, which keeps the cost of a gated call low. */
export type Eventually<Value> = Value | Promise<Value>;

/**
 * Where a gate keeps its state: `memoryGateStore()` or `redisGateStore(client)`.
 * Each verb is atomic, and takes a token so that it does no harm when it runs late or twice.
 */
export interface GateStore {
  readonly circuits: CircuitStore;
  readonly repeats: RepeatStore;
  readonly once: OnceStore;
  /** Drops a scope's circuits and repeats. A store whose keys expire by themselves has none. */
  forgetScope?(owner: Owner): void;
}

export interface Owner {
  readonly scope?: string | undefined;
  readonly tenant?: string | undefined;
}

export interface CircuitId extends Owner {
  readonly toolName: string;
}

export interface CircuitRules {
  readonly maxFailures: number;
  readonly cooldownMs: number;
  /** How long a probe that never reports back keeps other probes out. */
  readonly probeMs: number;
}

export interface Admission {
  readonly admitted: boolean;
  readonly failures: number;
  /** Set for the one call that is let through an open circuit. */
  readonly probe?: string | undefined;
}

interface FailureCount {
  readonly failures: number;
  readonly opened: boolean;
}

/** While a circuit is open, only the outcome of its probe changes it. */
export interface CircuitStore {
  admit(id: CircuitId, rules: CircuitRules): Eventually<Admission>;
  /** True if this closed an open circuit. */
  recordSuccess(id: CircuitId, probe: string | undefined): Eventually<boolean>;
  /** Failures with the same token count as one. */
  recordFailure(
    id: CircuitId,
    failure: { readonly token: string; readonly probe: string | undefined },
    rules: CircuitRules,
  ): Eventually<FailureCount>;
  /** Makes way for another probe, since this one showed nothing. */
  releaseProbe(id: CircuitId, probe: string): Eventually<void>;
  /** Without an owner, every circuit of the tool. */
  reset(toolName: string, owner: Owner | undefined): Eventually<void>;
}

/** A call's history is forgotten this long after it last ran. */
export const REPEAT_TTL_MS = 3_600_000;

export interface RepeatId extends Owner {
  /** A digest of the tool's name and the arguments. */
  readonly call: string;
}

export interface RepeatStore {
  /** 0 if the call may run. Otherwise, in how many turns it has been refused, this one included. */
  begin(
    id: RepeatId,
    call: { readonly token: string; readonly turn: string; readonly maxRepeats: number },
  ): Eventually<number>;
  /** Without the digest of a result, the call is not counted. */
  end(id: RepeatId, token: string, digest: string | undefined): Eventually<void>;
}

export interface OnceId {
  readonly toolName: string;
  readonly tenant: string | undefined;
  readonly key: string;
}

/** `args` and `result` are JSON text. A tool that returned `undefined` has no `result`. */
export type OnceRecord = OpenRecord | DoneRecord;

export interface OpenRecord {
  readonly state: 'running' | 'unknown';
  readonly token: string;
  readonly args: string;
  readonly startedAt: number;
}

export interface DoneRecord {
  readonly state: 'done';
  readonly args: string;
  readonly result: string | undefined;
}

export interface Claim {
  readonly token: string;
  readonly args: string;
}

/** An open record never expires. One whose lease has lapsed reads as `'unknown'`. */
export interface OnceStore {
  inspect(id: OnceId): Eventually<OnceRecord | undefined>;
  /** Takes the key if it is free. Gives the record as it then stands, whoever's it is. */
  claim(id: OnceId, claim: Claim, leaseMs: number): Eventually<OnceRecord>;
  renew(id: OnceId, token: string, leaseMs: number): Eventually<void>;
  /** Marks the outcome as unknown. */
  abandon(id: OnceId, token: string): Eventually<void>;
  /** Frees the key. False if the claim no longer holds it. */
  release(id: OnceId, token: string): Eventually<boolean>;
  /** Stores the result, also if the key was freed meanwhile. False if another record stands. */
  complete(
    id: OnceId,
    claim: Claim,
    result: string | undefined,
    ttlMs: number,
  ): Eventually<boolean>;
  listUnknown(): Eventually<(OnceId & OpenRecord)[]>;
}
