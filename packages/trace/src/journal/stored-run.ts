// The texts that a store keeps for a run beside its entries: its setup, its waits and their decisions.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored } from '../encoding/stored.js';
import { JOURNAL_VERSION } from './entries.js';
import { JournalError, type RunWait } from './errors.js';
import { checkVersion } from './journal-values.js';
import type { RunKey, RunStatus, StoredRun, StoredWait } from './store/journal-store.js';

/** What a run is started with, and keeps from one attempt to the next. */
export interface RunSetup<Settings> {
  readonly input: Stored;
  /** The rig's own, as plain JSON. */
  readonly settings: Settings;
}

/** A person's answer to a call that needs approval. */
export interface RunDecision {
  /** Whether the call may run. */
  readonly approved: boolean;
  /** What the model is told with a denial. */
  readonly reason?: string | undefined;
}

/** A durable run, as `rig.runs` returns it. */
export interface RunInfo extends RunKey {
  /** Its current status. */
  readonly status: RunStatus;
  /** What it was started with. */
  readonly input: unknown;
  /** What all its attempts have spent. An unfinished call counts as its reservation. */
  readonly spentUsd: number;
  /** Why it failed. */
  readonly error?: string;
  /** What has yet to be decided. */
  readonly waitingFor: readonly RunWait[];
  /** How often it has been started or resumed. */
  readonly attempts: number;
  /** When it was first started. */
  readonly createdAt: Date;
  /** When it last changed. */
  readonly updatedAt: Date;
}

/** A wait whose arguments are encoded. */
export type EncodedWait = Omit<RunWait, 'args'> & { readonly args: Stored };

export function setupText<Settings>(setup: RunSetup<Settings>): string {
  return JSON.stringify({ v: JOURNAL_VERSION, ...setup });
}

export function readSetup<Settings>(run: StoredRun): RunSetup<Settings> {
  return reading(run, () => {
    const { v, input, settings } = JSON.parse(run.setup);
    checkVersion(v);
    return { input, settings };
  });
}

export function storedWait({ id, kind, ...detail }: EncodedWait): StoredWait {
  return { id, kind, detail: JSON.stringify(detail) };
}

export function decodeWait(wait: EncodedWait): RunWait {
  return { ...wait, args: decodeValue(wait.args) };
}

/** What a store keeps of a decision. */
export function decisionText({ approved, reason }: RunDecision): string {
  return JSON.stringify({ approved, reason });
}

export function readDecision(run: StoredRun, waitId: string): RunDecision | undefined {
  const decision = run.waits.find(({ id }) => id === waitId)?.decision;
  return decision === undefined ? undefined : JSON.parse(decision);
}

/** A run as an application is shown it. */
export function describeRun(run: StoredRun): RunInfo {
  const { id, tenant, status, spentUsd, error, attempts } = run;
  const isOver = status === 'done' || status === 'canceled';
  const open = run.waits.filter(({ decision }) => !isOver && decision === undefined);
  return {
    id,
    tenant,
    status,
    input: decodeValue(readSetup(run).input),
    spentUsd,
    ...(error !== undefined && { error }),
    waitingFor: open.map(({ id, kind, detail }) => decodeWait({ id, kind, ...JSON.parse(detail) })),
    attempts,
    createdAt: new Date(run.createdAt),
    updatedAt: new Date(run.updatedAt),
  };
}

/** Makes whatever `read` throws a `JournalError` that names the run. */
export function reading<Value>({ id }: RunKey, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    const message = `The journal of run '${id}' cannot be read: ${describeThrown(cause)}.`;
    throw new JournalError('unreadable', message, { cause });
  }
}
