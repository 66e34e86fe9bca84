import { findInCauses } from '@agentrig/internal/causes';
import { printable } from '@agentrig/internal/printable';
import type { RunKey, WaitKind } from './store/journal-store.js';

/** What a paused run waits for. */
export interface RunWait {
  /** The `waitId` to pass to `rig.runs.decide`. */
  readonly id: string;
  /** An `approval` needs `rig.runs.decide`, and an `unknown_outcome` needs `rig.gate.resolveOnce`. */
  readonly kind: WaitKind;
  /** The tool that was called. */
  readonly toolName: string;
  /** The checked arguments, exactly as the tool gets them. */
  readonly args: unknown;
  /** With `unknown_outcome`, the business key that `resolveOnce` takes. */
  readonly key?: string | undefined;
  /** With `unknown_outcome`, the tenant that `resolveOnce` takes. */
  readonly tenant?: string | undefined;
}

/** A durable run waits for a person. The process may exit, and any other may resume the run. */
export class RunPausedError extends Error {
  override readonly name = 'RunPausedError';
  readonly code = 'AGENTRIG_RUN_PAUSED';
  readonly retryable = false;
  /** The run's id. */
  readonly runId: string;
  /** The run's tenant. */
  readonly tenant: string | undefined;
  /** What the run is waiting for. It is not enumerable, so that arguments stay out of logs. */
  declare readonly waitingFor: readonly RunWait[];

  constructor({ id, tenant }: RunKey, waitingFor: readonly RunWait[]) {
    const needs = waitingFor.map(({ kind, toolName }) =>
      kind === 'approval'
        ? `a call of '${toolName}' is approved or denied with rig.runs.decide`
        : `the unknown outcome of a call of '${toolName}' is settled with rig.gate.resolveOnce`,
    );
    super(printable(`Run '${id}' is paused until ${[...new Set(needs)].join(', and ')}.`));
    this.runId = id;
    this.tenant = tenant;
    Object.defineProperty(this, 'waitingFor', { value: waitingFor });
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): RunPausedError | undefined {
    return findInCauses(error, 'AGENTRIG_RUN_PAUSED');
  }
}

/** Another process owns the run, or has taken it from this one. */
export class RunBusyError extends Error {
  override readonly name = 'RunBusyError';
  readonly code = 'AGENTRIG_RUN_BUSY';
  readonly retryable = false;
  /** The run's id. */
  readonly runId: string;
  /** The run's tenant. */
  readonly tenant: string | undefined;

  constructor({ id, tenant }: RunKey, when: 'opening' | 'running' = 'opening') {
    super(
      printable(
        when === 'opening'
          ? `Run '${id}' is already running. If its process has died, it can be resumed once its lease has run out.`
          : `Run '${id}' was taken over by another process after this one's lease had run out, so this one has stopped.`,
      ),
    );
    this.runId = id;
    this.tenant = tenant;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): RunBusyError | undefined {
    return findInCauses(error, 'AGENTRIG_RUN_BUSY');
  }
}

/** The run was canceled, and never runs again. */
export class RunCanceledError extends Error {
  override readonly name = 'RunCanceledError';
  readonly code = 'AGENTRIG_RUN_CANCELED';
  readonly retryable = false;
  /** The run's id. */
  readonly runId: string;
  /** The run's tenant. */
  readonly tenant: string | undefined;

  constructor({ id, tenant }: RunKey) {
    super(printable(`Run '${id}' was canceled. To do its work again, use another id.`));
    this.runId = id;
    this.tenant = tenant;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): RunCanceledError | undefined {
    return findInCauses(error, 'AGENTRIG_RUN_CANCELED');
  }
}

/**
 * A resumed run made a call that differs from its journal, and the call was not sent.
 *
 * An unexpected call may belong to a parallel branch, so the run first waits for the saved calls to
 * be made: half a second longer than the earlier attempt took to reach them, and 30 seconds at
 * most. If your code can wait longer than that between calls, put the wait inside `run.step`.
 */
export class RunChangedError extends Error {
  override readonly name = 'RunChangedError';
  readonly code = 'AGENTRIG_RUN_CHANGED';
  readonly retryable = false;
  /** The run's id. */
  readonly runId: string;
  /** The run's tenant. */
  readonly tenant: string | undefined;

  constructor(
    { id, tenant }: RunKey,
    /** Where the call first differs, such as `$.prompt[0].content`, or `$` if it is another call. */
    readonly path: string,
    explanation: string,
  ) {
    super(printable(`Run '${id}' differs from its journal: ${explanation}`));
    this.runId = id;
    this.tenant = tenant;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): RunChangedError | undefined {
    return findInCauses(error, 'AGENTRIG_RUN_CHANGED');
  }
}

/**
 * - `store_failed`: the store did not answer, or refused. The run can be resumed.
 * - `unstorable`: a value would not come back as it is. `path` says where.
 * - `unreadable`: the journal is damaged, or a newer release wrote it.
 * - `ended`: a call was made after its run had ended.
 * - `other_rig`: a model or a tool of another rig was called, outside any step or tool.
 */
type JournalFailure = 'store_failed' | 'unstorable' | 'unreadable' | 'ended' | 'other_rig';

/** A durable run's journal could not be read or written. The run never goes on without it. */
export class JournalError extends Error {
  override readonly name = 'JournalError';
  readonly code = 'AGENTRIG_JOURNAL';
  readonly retryable = false;
  /** With `unstorable`, the part of the value that is at fault, such as `$.rows[0].price`. */
  readonly path: string | undefined;

  constructor(
    /** Why the run has stopped. */
    readonly reason: JournalFailure,
    message: string,
    options?: ErrorOptions & {
      /** With `unstorable`, the part of the value that cannot be stored. */
      readonly path?: string | undefined;
    },
  ) {
    super(printable(message), options);
    this.path = options?.path;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): JournalError | undefined {
    return findInCauses(error, 'AGENTRIG_JOURNAL');
  }
}

/**
 * A request was in flight at a crash and may have had an effect at the provider, as with a hosted
 * tool or a stored conversation, so it was not sent again. If this error ends the run, the next
 * `rig.run` does send the request.
 */
export class InterruptedCallError extends Error {
  override readonly name = 'InterruptedCallError';
  readonly code = 'AGENTRIG_INTERRUPTED_CALL';
  readonly retryable = false;

  constructor(effect: string) {
    super(
      printable(
        `A request was in flight when this run was interrupted, and was not sent again, since the provider may already have ${effect}. Find out whether it did. Resuming the run once more sends the request.`,
      ),
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): InterruptedCallError | undefined {
    return findInCauses(error, 'AGENTRIG_INTERRUPTED_CALL');
  }
}
