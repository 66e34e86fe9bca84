/**
 * Where a gate keeps its state: `memoryGateStore()`, `redisGateStore(client)` or your own, which
 * `gateStoreContract` of `@agentrig/gate/testing` checks.
 *
 * Each verb must be atomic across all processes that share the store. It must also do no harm when
 * it runs late or twice, which is what the tokens are for. A verb answers with a value or a promise,
 * and fails by throwing or rejecting. Durations may have fractions, and may be `Infinity`.
 */
export interface GateStore {
  /** The breaker's failure counts. */
  readonly circuits: CircuitStore;
  /** The loop guard's counts of equal calls. */
  readonly repeats: RepeatStore;
  /** The claims and results of `once` tools. */
  readonly once: OnceStore;
  /**
   * How long the gate waits for each answer before it treats the store as down. A store that limits
   * its own requests sets `Infinity`. That includes a Redis store from `@agentrig/gate` 0.1.0,
   * whose longer limit you keep with `{ ...store, timeoutMs: Infinity }`. Default: 2,000.
   */
  readonly timeoutMs?: number | undefined;
  /**
   * Drops the circuits and repeats of exactly this scope and tenant, and no `once` record. A store
   * whose entries expire by themselves can leave it out.
   */
  forgetScope?(owner: Owner): void;
}

/** Whose state an entry is. An absent part is a value of its own, and differs from every text. */
export interface Owner {
  /** One conversation or run. */
  readonly scope?: string | undefined;
  /** Whose data this is. */
  readonly tenant?: string | undefined;
}

/** Names a circuit. Each tool has one for each scope and tenant. */
export interface CircuitId extends Owner {
  /** The tool that the circuit protects. */
  readonly toolName: string;
}

/** The settings of the gate's breaker. */
export interface CircuitRules {
  /** How many failures in a row open the circuit. */
  readonly maxFailures: number;
  /** How long an open circuit refuses every call. */
  readonly cooldownMs: number;
  /** How long a probe that never reports back keeps other probes out. */
  readonly probeMs: number;
}

/** A circuit's answer to a call. */
export interface Admission {
  /** Whether the call may go on. */
  readonly admitted: boolean;
  /** How many failures in a row the circuit has counted. */
  readonly failures: number;
  /** A new, unique token for the one call that is let through an open circuit. */
  readonly probe?: string | undefined;
}

/** A circuit's count after a failure. */
export interface FailureCount {
  /** How many failures in a row the circuit has counted. */
  readonly failures: number;
  /** Whether this failure opened the circuit or, as a probe's, opened it again. */
  readonly opened: boolean;
}

/** The breaker's state. While a circuit is open, only its current probe or a reset changes it. */
export interface CircuitStore {
  /**
   * Admits every call while the circuit is closed, and none during its cooldown. After that it
   * admits exactly one as a probe, and another only if `probeMs` pass with no report of the first.
   */
  admit(id: CircuitId, rules: CircuitRules): Admission | Promise<Admission>;
  /**
   * Clears the count of a closed circuit, or closes an open one if `probe` is its current probe.
   * Gives `true` only if this closed an open circuit.
   */
  recordSuccess(id: CircuitId, probe: string | undefined): boolean | Promise<boolean>;
  /**
   * Counts a failure, once for each token, and opens the circuit at `maxFailures`. An open circuit
   * counts only the failure of its current probe, which ends that probe and starts a new cooldown.
   */
  recordFailure(
    id: CircuitId,
    failure: {
      /** Identifies the failure. Calls of one turn that never started share one. */
      readonly token: string;
      /** The token that `admit` gave, if the call was a probe. */
      readonly probe: string | undefined;
    },
    rules: CircuitRules,
  ): FailureCount | Promise<FailureCount>;
  /** If `probe` is the current probe, ends it with no verdict, so that the next call is a probe. */
  releaseProbe(id: CircuitId, probe: string): void | Promise<void>;
  /** Closes one circuit and clears its count. Without an owner, does so for all of the tool's. */
  reset(toolName: string, owner: Owner | undefined): void | Promise<void>;
}

/** Names the history of equal calls in one scope and tenant. */
export interface RepeatId extends Owner {
  /** A digest of the tool's name and the arguments. */
  readonly call: string;
  /**
   * Set in a durable run, and no part of the name. Such a run may pause for days and then make a call
   * again with the same token. So the history should last 30 days, and `begin` should give 0 and
   * change nothing for a token that has lately ended with a digest.
   */
  readonly isDurable?: boolean | undefined;
}

/**
 * The loop guard's state. A history should be forgotten an hour after a call last began in it.
 *
 * A store should also notice progress: a call that ends with `hasRun`, and with a digest that its
 * history has not had lately. Every other history of that scope and tenant then starts its counts
 * again at its next `begin`. A store that ignores progress refuses equal calls whatever came between.
 */
export interface RepeatStore {
  /**
   * Gives 0 and notes the token as running, if the running calls and the latest results that were
   * equal number fewer than `maxRepeats` together. A token that is already running gives 0 too.
   * Otherwise gives the number of turns in which the call has been refused, this one included.
   */
  begin(
    id: RepeatId,
    call: {
      /** Identifies the call, and is given to `end` too. */
      readonly token: string;
      /** Identifies the model's turn. It is the token if the caller named no turn. */
      readonly turn: string;
      /** How many equal calls are allowed before the next is refused. */
      readonly maxRepeats: number;
    },
  ): number | Promise<number>;
  /**
   * Ends a running call, and ignores any other token. A result whose digest differs from the last
   * starts the counts of results and refusals again. Without a digest, the call is not counted.
   * `hasRun` is false for a result that cannot be progress, such as a refusal. Default: `true`.
   */
  end(
    id: RepeatId,
    token: string,
    digest: string | undefined,
    hasRun?: boolean,
  ): void | Promise<void>;
}

/** Names a `once` record. Ids that differ in any part must never share one, whatever their text. */
export interface OnceId {
  /** The tool that runs once. */
  readonly toolName: string;
  /** Whose key this is. `undefined` differs from every text. */
  readonly tenant: string | undefined;
  /** The business key that the tool's `once` gave. */
  readonly key: string;
}

/** What a store holds for a key that is not free. */
export type OnceRecord = OpenRecord | DoneRecord;

/** A claim that has no result. It never expires. */
export interface OpenRecord {
  /** `'unknown'` once the claim is abandoned, and while its lease has lapsed. */
  readonly state: 'running' | 'unknown';
  /** The token of the claim. */
  readonly token: string;
  /** The arguments of the claim, exactly as they were given. */
  readonly args: string;
  /** When the key was claimed, in whole milliseconds since 1970. It never changes. */
  readonly startedAt: number;
  /** The `runId` of the claim. It is only shown to people, so a store may leave it and `error` out. */
  readonly runId?: string | undefined;
  /** What the claim was abandoned with. */
  readonly error?: string | undefined;
}

/** The result of a call, which later calls are given until it expires. */
export interface DoneRecord {
  /** Distinguishes this record from an open one. */
  readonly state: 'done';
  /** The arguments of the claim, exactly as they were given. */
  readonly args: string;
  /** JSON text, exactly as it was given, or `undefined` if the tool returned that. */
  readonly result: string | undefined;
}

/** One call's request for a key. */
export interface Claim {
  /** Unique to the call. */
  readonly token: string;
  /** The call's arguments as JSON text. The gate compares them as text. */
  readonly args: string;
  /** The run that makes the call. It comes with the claim, since a process that is killed says no more. */
  readonly runId?: string | undefined;
}

/**
 * The state behind `once`. A tool runs at most once only if the store never loses a write that it
 * has acknowledged. A store that ends with its process may ignore leases.
 */
export interface OnceStore {
  /** Gives the key's record, or `undefined` if the key is free or its result has expired. */
  inspect(id: OnceId): OnceRecord | undefined | Promise<OnceRecord | undefined>;
  /**
   * Takes the key for `leaseMs` if it is free, and gives the record that then stands, whoever's it
   * is. Of simultaneous claims exactly one takes it. A lapsed lease does not make a key free.
   */
  claim(id: OnceId, claim: Claim, leaseMs: number): OnceRecord | Promise<OnceRecord>;
  /**
   * If the token holds the key, makes its lease end `leaseMs` from now. This revives a lease that
   * has lapsed, but never a claim that was abandoned.
   */
  renew(id: OnceId, token: string, leaseMs: number): void | Promise<void>;
  /** If the token holds the key, marks the outcome as unknown and notes why. The token still holds the key. */
  abandon(id: OnceId, token: string, error?: string): void | Promise<void>;
  /** If the token holds the key, frees it and gives `true`. It never removes a result. */
  release(id: OnceId, token: string): boolean | Promise<boolean>;
  /**
   * If the claim holds the key or the key is free, stores the result for `ttlMs` and gives `true`.
   * It never replaces another claim or a result.
   */
  complete(
    id: OnceId,
    claim: Claim,
    result: string | undefined,
    ttlMs: number,
  ): boolean | Promise<boolean>;
  /** Gives every record whose state is `'unknown'`, with its id, in any order. */
  listUnknown(): (OnceId & OpenRecord)[] | Promise<(OnceId & OpenRecord)[]>;
  /**
   * Notes that a durable run depends on the key, which may still be free. While any run does, the
   * key's result does not expire. One that has expired stays so. A store without this verb and the
   * next two works, but a durable run warns of it.
   */
  keep?(id: OnceId, runKey: string): void | Promise<void>;
  /** Whether the key is kept for this run. A store must not lose a record and yet remember this. */
  isKept?(id: OnceId, runKey: string): boolean | Promise<boolean>;
  /** Undoes each `keep` of the run. A result that no run keeps expires when it would have without them. */
  releaseRun?(runKey: string): void | Promise<void>;
  /**
   * Sets `args` to `'null'` and removes the result in each record of the tenant. The records stay for
   * as long as they would have, so that no tool runs twice. Without it, `rig.runs.prune` warns.
   */
  eraseTenant?(tenant: string): void | Promise<void>;
}
