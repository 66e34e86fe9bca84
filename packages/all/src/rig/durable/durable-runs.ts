// `rig.runs`: what any process can see of the durable runs in a store, and do to them.

import {
  checkCount,
  checkFunction,
  checkOptionNames,
  invalidArgument,
  mustBe,
} from '@agentrig/internal/arguments';
import type {
  JournalStore,
  RunDecision,
  RunFilter,
  RunInfo,
  RunKey,
  RunStatus,
  RunWait,
  StoredRun,
} from '@agentrig/trace';
import { askJournal, decisionText, describeRun } from '@agentrig/trace/internal';
import { checkName, checkWork } from '../check-options.js';
import type { RunWork } from '../rig-run.js';
import { type Recoverer, recoverRuns } from './recover.js';
import type {
  ListRunsOptions,
  PruneRunsOptions,
  RecoverRunsOptions,
  RigRuns,
  RunOwner,
} from './rig-runs.js';

/** What `rig.runs` needs of its rig. */
interface Parts extends Recoverer {
  /** Throws if the rig has none. */
  store(): JournalStore;
  /** Whether the calling code is part of a replay. */
  isReplay(): boolean;
  /** Makes `rig.flush` wait for this recovery. */
  trackRecovery<Result>(recovery: Promise<Result>): Promise<Result>;
  /** Whether the `once` key that this wait is for is still in doubt. */
  isUnresolved(wait: RunWait): Promise<boolean>;
  /** Lets the `once` keys that a run depended on expire. */
  releaseKeys(run: RunKey): Promise<void>;
  /** Removes the arguments and results of a tenant's `once` calls. */
  eraseTenant(tenant: string): Promise<void>;
}

const FINISHED: readonly RunStatus[] = ['done', 'failed', 'canceled'];
const STATUSES: readonly RunStatus[] = ['running', 'stalled', 'paused', 'ready', ...FINISHED];
const PAGE_SIZE = 100;
const RESOLVED = decisionText({ approved: true });

export function durableRuns(parts: Parts): RigRuns {
  function ask<Answer>(request: (store: JournalStore) => Promise<Answer>): Promise<Answer> {
    const store = parts.store();
    return askJournal(() => request(store));
  }

  function refuseInReplay(method: keyof RigRuns): void {
    if (!parts.isReplay()) return;
    throw invalidArgument(
      `rig.runs.${method} would change real runs, so a replay refuses it. Move it into a tool or run.step, whose result is recorded.`,
    );
  }

  async function* all(filter: Omit<RunFilter, 'limit'>): AsyncGenerator<StoredRun> {
    let cursor: string | undefined;
    do {
      const page = await ask((store) => store.list({ ...filter, limit: PAGE_SIZE, cursor }));
      yield* page.runs;
      cursor = page.cursor;
    } while (cursor !== undefined);
  }

  /** Any gate on the same store can settle a key, and so can a late result, so runs are not told of it. */
  async function noteResolved(run: StoredRun): Promise<boolean> {
    let hasChanged = false;
    for (const wait of describeRun(run).waitingFor) {
      if (wait.kind !== 'unknown_outcome' || (await parts.isUnresolved(wait))) continue;
      await ask((store) => store.decide(run, wait.id, RESOLVED));
      hasChanged = true;
    }
    return hasChanged;
  }

  async function noteAllResolved(tenant?: string): Promise<void> {
    for await (const run of all({ status: 'paused', waitingFor: 'unknown_outcome', tenant })) {
      await noteResolved(run);
    }
  }

  async function get(key: RunKey): Promise<RunInfo | undefined> {
    let run = await ask((store) => store.get(key));
    if (run && (await noteResolved(run))) run = await ask((store) => store.get(key));
    return run && describeRun(run);
  }

  async function recover(work: RunWork<unknown>, options: RecoverRunsOptions): Promise<RunInfo[]> {
    refuseInReplay('recover');
    checkWork(work);
    checkRecoverOptions(options);
    await noteAllResolved();
    const waiting: StoredRun[] = [];
    for (const status of ['stalled', 'ready'] as const) {
      for await (const run of all({ status })) waiting.push(run);
    }
    const taken = await recoverRuns(parts, waiting, work, options);
    const runs: RunInfo[] = [];
    for (const key of taken) runs.push(...[await get(key)].filter((run) => run !== undefined));
    return runs;
  }

  return {
    get: async (id, owner) => get(keyOf('rig.runs.get', id, owner)),

    async list(options = {}) {
      checkListOptions(options);
      const { status, tenant, since, limit = PAGE_SIZE, cursor } = options;
      const mayHaveChanged = status === undefined || status === 'paused' || status === 'ready';
      if (mayHaveChanged && cursor === undefined) await noteAllResolved(tenant);
      const filter = { status, tenant, since: since === undefined ? since : +since, limit, cursor };
      const page = await ask((store) => store.list(filter));
      return { runs: page.runs.map(describeRun), cursor: page.cursor };
    },

    async decide(id, waitId, decision, owner) {
      refuseInReplay('decide');
      const key = keyOf('rig.runs.decide', id, owner);
      checkDecision(waitId, decision);
      const run = await ask((store) => store.get(key));
      if (run?.waits.some((wait) => wait.id === waitId && wait.kind === 'unknown_outcome')) {
        throw invalidArgument(
          'That wait is for an outcome that is unknown, not for an approval. Settle it with rig.gate.resolveOnce.',
        );
      }
      return ask((store) => store.decide(key, waitId, decisionText(decision)));
    },

    recover: (work, options = {}) =>
      parts.trackRecovery(recover(work as RunWork<unknown>, options)),

    async cancel(id, owner) {
      refuseInReplay('cancel');
      const key = keyOf('rig.runs.cancel', id, owner);
      const wasCanceled = await ask((store) => store.cancel(key));
      if (wasCanceled) await parts.releaseKeys(key);
      return wasCanceled;
    },

    async prune(options = {}) {
      refuseInReplay('prune');
      checkPruneOptions(options);
      const { olderThanMs = 0, tenant, includeUnfinished } = options;
      const filter = {
        statuses: includeUnfinished ? STATUSES : FINISHED,
        olderThanMs,
        tenant,
        limit: PAGE_SIZE,
      };
      let count = 0;
      let removed: readonly RunKey[];
      do {
        removed = await ask((store) => store.prune(filter));
        for (const key of removed) await parts.releaseKeys(key);
        count += removed.length;
      } while (removed.length === PAGE_SIZE);
      if (tenant !== undefined && includeUnfinished && olderThanMs === 0) {
        await parts.eraseTenant(tenant);
      }
      return count;
    },
  };
}

function keyOf(method: string, id: string, owner: RunOwner = {}): RunKey {
  checkOptionNames(method, owner, ['tenant']);
  checkName('id', id ?? null);
  checkName('tenant', owner.tenant);
  return { id, tenant: owner.tenant };
}

function checkDecision(waitId: string, decision: RunDecision): void {
  checkName("The wait's id", waitId ?? null);
  checkOptionNames('The decision', decision, ['approved', 'reason']);
  const { approved, reason = '' } = decision;
  if (typeof approved !== 'boolean') throw mustBe('approved', 'true or false', approved);
  if (typeof reason !== 'string') throw mustBe('reason', 'a string', reason);
}

function checkListOptions(options: ListRunsOptions): void {
  checkOptionNames('rig.runs.list', options, ['status', 'tenant', 'since', 'limit', 'cursor']);
  const { status, tenant, since = 0, limit, cursor } = options;
  if (status !== undefined && !STATUSES.includes(status)) {
    throw mustBe('status', `one of ${STATUSES.join(', ')}`, status);
  }
  if (!Number.isFinite(since instanceof Date ? +since : since)) {
    throw mustBe('since', 'a Date, or milliseconds since 1970', since);
  }
  checkName('tenant', tenant);
  checkName('cursor', cursor);
  checkCount('limit', limit, 1);
}

function checkRecoverOptions(options: RecoverRunsOptions): void {
  checkOptionNames('rig.runs.recover', options, ['concurrency', 'maxCrashes', 'optionsFor']);
  checkCount('concurrency', options.concurrency, 1);
  checkCount('maxCrashes', options.maxCrashes, 1);
  checkFunction('optionsFor', options.optionsFor);
}

function checkPruneOptions(options: PruneRunsOptions): void {
  checkOptionNames('rig.runs.prune', options, ['olderThanMs', 'tenant', 'includeUnfinished']);
  const { olderThanMs = 0, tenant, includeUnfinished = false } = options;
  if (!Number.isFinite(olderThanMs) || olderThanMs < 0) {
    throw mustBe('olderThanMs', 'a number of milliseconds, 0 or more', olderThanMs);
  }
  // A tenant that is missing by mistake must not stand for all of them.
  checkName('tenant', 'tenant' in options ? (tenant ?? null) : undefined);
  if (typeof includeUnfinished !== 'boolean') {
    throw mustBe('includeUnfinished', 'true or false', includeUnfinished);
  }
}
