// The runs of traces and of a state, in one shape.

import type { UnresolvedCall } from '@agentrig/gate';
import { isKeyUnresolved } from '@agentrig/gate/internal';
import {
  type JournalStore,
  type RunFilter,
  type RunWait,
  readTrace,
  type StoredRun,
} from '@agentrig/trace';
import {
  describeRun,
  journalFailure,
  type RunSummary,
  RunsBuilder,
  type RunsBuilderOptions,
  type RunsSummary,
} from '@agentrig/trace/internal';
import { createRig } from '../../create-rig.js';
import { forEachTrace } from '../commands/trace-files.js';
import type { State } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';
import { isoTime } from '../time.js';

type TraceOnly =
  'calls' | 'inputTokens' | 'outputTokens' | 'estimatedUsd' | 'unpricedCalls' | 'retries';

/** What only one kind of source knows is optional. */
export interface ListedRun
  extends Omit<RunSummary, TraceOnly | 'attempts'>,
    Partial<Pick<RunSummary, TraceOnly>> {
  readonly attempts: number;
  readonly waitingFor?: readonly RunWait[];
  readonly files?: readonly string[];
}

const PAGE_SIZE = 500;

export async function summarizeTraces(
  paths: readonly string[],
  terminal: Terminal,
  options: RunsBuilderOptions,
): Promise<RunsSummary> {
  const builder = new RunsBuilder(options);
  await forEachTrace(paths, terminal, async (path, reading) => {
    for await (const record of readTrace(path, reading)) {
      builder.add(record, path);
    }
    builder.endFile();
  });
  return builder.finish();
}

export function tracedRun({ attempts, ...run }: RunSummary): ListedRun {
  const files = [...new Set(attempts.flatMap(({ file }) => file ?? []))];
  return { ...run, attempts: attempts.length, files };
}

/** The newest first, a page at a time. */
export async function* storedRuns(
  journal: JournalStore,
  filter: Omit<RunFilter, 'limit'>,
  terminal: Terminal,
): AsyncGenerator<StoredRun> {
  let cursor: string | undefined;
  let read = 0;
  do {
    const page = await journal.list({ ...filter, limit: PAGE_SIZE, cursor });
    for (const run of page.runs) {
      yield run;
      if (++read % PAGE_SIZE === 0) terminal.showProgress(`Read ${read} runs`);
    }
    cursor = page.cursor;
  } while (cursor !== undefined);
  terminal.showProgress('');
}

/** Describes a state's runs as `rig.runs` does, which unlike this writes down what it finds out. */
export async function storedRunReader(
  state: State,
): Promise<(run: StoredRun) => Promise<ListedRun>> {
  const journal = state.journal();
  const { gate } = createRig({ gate: { store: state.gate } });
  const unresolved = await unresolvedByRun(await gate.listUnresolved(), journal);

  async function openWaits(run: StoredRun): Promise<RunWait[]> {
    const waits: RunWait[] = [];
    for (const wait of run.waits.length > 0 ? describeRun(run).waitingFor : []) {
      const { kind, toolName, tenant, key = '' } = wait;
      const isOpen =
        kind === 'approval' || (await isKeyUnresolved(gate, { toolName, tenant, key }));
      if (isOpen) waits.push(wait);
    }
    return waits;
  }

  return async (run) => {
    const { id, tenant, attempts, createdAt, updatedAt } = run;
    const waitingFor = await openWaits(run);
    const unknown = [
      ...waitingFor.filter(({ kind }) => kind === 'unknown_outcome'),
      ...(unresolved.get(JSON.stringify([tenant, id])) ?? []),
    ];
    return {
      id,
      tenant,
      status: run.status === 'paused' && waitingFor.length === 0 ? 'ready' : run.status,
      ...(run.status === 'failed' && journalFailure(run, await journal.entries(run))),
      startedAt: createdAt,
      updatedAt,
      durationMs: updatedAt - createdAt,
      costUsd: run.spentUsd,
      attempts,
      unknownOutcomes: [...new Set(unknown.map(({ toolName }) => toolName))],
      waitingFor,
    };
  };
}

/** A call has its own tenant and the id of the outermost run, which may have no tenant. */
async function unresolvedByRun(
  calls: readonly UnresolvedCall[],
  journal: JournalStore,
): Promise<Map<string, UnresolvedCall[]>> {
  const byRun = new Map<string, UnresolvedCall[]>();
  for (const call of calls) {
    const { runId: id, tenant } = call;
    if (id === undefined) continue;
    const run = await journal.get({ id, tenant });
    const key = JSON.stringify([run?.tenant, id]);
    byRun.set(key, [...(byRun.get(key) ?? []), call]);
  }
  return byRun;
}

/** Every key, whichever the source. */
export function runJson(run: ListedRun): object {
  return {
    id: run.id,
    tenant: run.tenant,
    status: run.status,
    startedAt: isoTime(run.startedAt),
    updatedAt: isoTime(run.updatedAt),
    durationMs: run.durationMs,
    costUsd: run.costUsd,
    error: run.error,
    cause: run.cause,
    attempts: run.attempts,
    unknownOutcomes: run.unknownOutcomes,
    waitingFor: run.waitingFor,
    retries: run.retries,
    calls: run.calls,
    inputTokens: run.inputTokens,
    outputTokens: run.outputTokens,
    estimatedUsd: run.estimatedUsd,
    unpricedCalls: run.unpricedCalls,
    files: run.files,
  };
}
