/** Identifies a durable run. Another tenant's run with the same id is a different run. */
export interface RunKey {
  /** The id that the application gave it. */
  readonly id: string;
  /** `undefined` is a tenant of its own. */
  readonly tenant: string | undefined;
}

/**
 * - `running`: a process owns it.
 * - `stalled`: its owner's lease ran out or was given up, as after a crash.
 * - `paused`: it waits for a decision.
 * - `ready`: all that it waited for has been decided.
 * - `done`: its callback returned. It never changes again.
 * - `failed`: its callback threw, or it kept crashing. It may be continued.
 * - `canceled`: it never runs again.
 */
export type RunStatus = 'running' | 'stalled' | 'paused' | 'ready' | 'done' | 'failed' | 'canceled';

/** What a run pauses for: a person's approval of a call, or the outcome of a `once` call. */
export type WaitKind = 'approval' | 'unknown_outcome';

/** Something that a paused run waits for. */
export interface StoredWait {
  /** Unique within its run. */
  readonly id: string;
  /** What the wait is for. `list` can filter by it. */
  readonly kind: WaitKind;
  /** Opaque to the store. */
  readonly detail: string;
  /** Opaque to the store. Absent until `decide` sets it. */
  readonly decision?: string | undefined;
}

/** A run without its entries. Times are in milliseconds since 1970, on the store's clock. */
export interface StoredRun extends RunKey {
  /** A `running` run reads as `stalled` from the moment that its lease has run out. */
  readonly status: RunStatus;
  /** How often it has been opened. */
  readonly attempts: number;
  /** Its input and limits. Opaque to the store. */
  readonly setup: string;
  /** The spending that its owner last wrote. */
  readonly spentUsd: number;
  /** Why it failed. Opening the run clears it. */
  readonly error: string | undefined;
  /** Its decided and undecided waits, in the order in which they were last given to `close`. */
  readonly waits: readonly StoredWait[];
  /** When it was first opened. */
  readonly createdAt: number;
  /** When it was last opened, closed, decided on or canceled, or its owner wrote to it. */
  readonly updatedAt: number;
}

/** The right to write to a run. */
export interface RunLease extends RunKey {
  /** Chosen at random for each attempt. */
  readonly owner: string;
}

/** What `open` found. */
export type OpenedRun =
  | {
      /** The run was taken or created, and the lease may now write to it. */
      readonly isOwned: true;
      /** The run as it is after opening. */
      readonly run: StoredRun;
      /** All of its entries, in order. */
      readonly entries: readonly string[];
    }
  | {
      /** The run was not taken, and nothing has changed. */
      readonly isOwned: false;
      /** The run as it stands, or `undefined` if there is none. */
      readonly run: StoredRun | undefined;
    };

/** What an owner commits in one step. */
export interface JournalWrite {
  /**
   * How many entries the run has before these. An entry that is already in its place stays, so a
   * write may be repeated. One that ends before the run's last entry also leaves `spentUsd` and
   * `setup` as they are. One that would leave a gap rejects.
   */
  readonly offset: number;
  /** Opaque to the store. With none, the write only renews the lease and sets what follows. */
  readonly entries: readonly string[];
  /** Replaces the run's figure. */
  readonly spentUsd: number;
  /** Replaces the run's setup, if given. */
  readonly setup?: string | undefined;
}

/** How an attempt ended. */
export interface RunEnding extends JournalWrite {
  /** `paused` is stored as `ready` if each of `waits` has been decided already. */
  readonly status: 'stalled' | 'paused' | 'done' | 'failed';
  /** Why it failed. */
  readonly error?: string | undefined;
  /** If given, these replace the run's undecided waits. A decided wait is kept as it is. */
  readonly waits?: readonly Omit<StoredWait, 'decision'>[] | undefined;
}

/** Which runs `list` gives. */
export interface RunFilter {
  /** Default: any. */
  readonly status?: RunStatus | undefined;
  /** Default: those of every tenant. */
  readonly tenant?: string | undefined;
  /** Only runs with an undecided wait of this kind. */
  readonly waitingFor?: WaitKind | undefined;
  /** Only runs whose `updatedAt` is this or later. */
  readonly since?: number | undefined;
  /** The most runs to return. */
  readonly limit: number;
  /** The `cursor` that came with the previous page. */
  readonly cursor?: string | undefined;
}

/** Which runs `prune` removes. */
export interface PruneFilter {
  /** Only runs with one of these. */
  readonly statuses: readonly RunStatus[];
  /** Only runs whose `updatedAt` is at least this long ago. */
  readonly olderThanMs: number;
  /** Default: those of every tenant. */
  readonly tenant?: string | undefined;
  /** The most to remove. */
  readonly limit: number;
}

/**
 * Keeps durable runs. Each method is atomic across processes, and resolves once its change is
 * committed. It limits its own wait for the database, and a change may have been made although it
 * rejects. Every text comes back exactly as it was given. `journalContract` tests a store.
 */
export interface JournalStore {
  /** How long a run stays its owner's after that owner's last write. */
  readonly leaseMs: number;
  /**
   * Takes a run whose status is one of `from`, which makes it `running` and counts an attempt. If
   * there is no such run and `setup` is given, it is created. An existing run keeps its setup.
   * No earlier owner can add to the entries that it gives.
   */
  open(
    lease: RunLease,
    terms: {
      /** The statuses in which an existing run may be taken. */
      readonly from: readonly RunStatus[];
      /** The input and limits of a new run. Without it, no run is created. */
      readonly setup?: string | undefined;
    },
  ): Promise<OpenedRun>;
  /**
   * Commits the write and renews the lease. Gives `false` and changes nothing if the run has since
   * been closed, taken, canceled or removed. A lease that ran out is renewed if nobody took the run.
   */
  write(lease: RunLease, write: JournalWrite): Promise<boolean>;
  /** As `write`, but gives up the lease. */
  close(lease: RunLease, ending: RunEnding): Promise<boolean>;
  /** All of a run's entries in order. It has none if it does not exist. */
  entries(key: RunKey): Promise<readonly string[]>;
  /** Gives `undefined` if there is no such run. */
  get(key: RunKey): Promise<StoredRun | undefined>;
  /** The newest by `createdAt` first. */
  list(filter: RunFilter): Promise<{
    /** One page of the runs that match the filter. */
    readonly runs: readonly StoredRun[];
    /** Given as the filter's `cursor`, it selects the next page. Absent on the last. */
    readonly cursor?: string | undefined;
  }>;
  /**
   * Sets the decision of a wait that has none, and makes a `paused` run `ready` if that was its
   * last. Gives `false` if there is no such wait, or the run is `done` or `canceled`.
   */
  decide(key: RunKey, waitId: string, decision: string): Promise<boolean>;
  /**
   * Makes a run `canceled`. Gives `false` if there is no such run, or it is already `done` or
   * `canceled`.
   */
  cancel(key: RunKey): Promise<boolean>;
  /** Removes runs with their entries and waits, and tells which. It is atomic for each run. */
  prune(filter: PruneFilter): Promise<readonly RunKey[]>;
}
