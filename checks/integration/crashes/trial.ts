// Takes one run from its start, through a crash, to its answer, and plays the people that it waits for.
import { setTimeout } from 'node:timers/promises';
import { createRig, type Rig, type RigState } from '@agentrig/all';
import { type Ending, type Job, RUN_ID, tenantBudget } from './agent.js';
import { entryNamer } from './journal-entries.js';
import type { Course, Lifeline } from './lifeline.js';
import { ARGUMENTS, countEffects, type Happening, receiptOf, type World } from './world.js';

/** A crash, two pauses and the end need four. */
const MAX_ROUNDS = 6;

/** Far longer than any trial takes. */
const TRIAL_LIMIT_MS = 60_000;

export interface Attempted extends Pick<Lifeline, 'passed' | 'points'> {
  readonly ending: Ending;
  /** The entries whose commit a store claimed, if it may not really have them. */
  readonly acknowledged?: readonly string[] | undefined;
}

/** Makes a trial's attempts, in this process or in others. */
export interface Runner {
  /** An attempt that stops at the course's point, if it gets there. */
  start(job: Job, course: Course): Promise<Attempted>;
  /** The attempts that go on after the stop, all at once. */
  resume(job: Job): Promise<Ending[]>;
  /** Lets the stopped attempt go on, if it was only frozen. */
  wake?(): Promise<Ending>;
}

export interface Trial extends Pick<Job, 'stack' | 'mode'> {
  readonly state: RigState;
  readonly world: World;
  readonly runner: Runner;
  readonly stopAt: string | undefined;
  /** Default: `'run'`. */
  readonly resumeVia?: Job['via'];
}

/** How things stood when the attempt was stopped. */
export interface Crash {
  readonly log: readonly Happening[];
  /** The names of the journal's entries. */
  readonly journaled: readonly string[];
  /** Whether the key of the `once` tool without `reconcile` was claimed and had no result. */
  readonly isVoucherOpen: boolean;
}

export interface Report {
  /** Where the run could have been stopped. */
  readonly points: readonly string[];
  readonly crash: Crash | undefined;
  readonly endings: readonly Ending[];
  /** How a frozen attempt ended. */
  readonly woken: Ending | undefined;
  readonly log: readonly Happening[];
  /** What people had to settle. */
  readonly waits: readonly { kind: string; toolName: string; args: unknown }[];
  readonly status: string | undefined;
  readonly spentUsd: number;
  /** What is spent or held of the tenant's budget. */
  readonly tenantUsd: number;
}

export async function runTrial(trial: Trial): Promise<Report> {
  const { stack, mode, state, world, runner, stopAt, resumeVia = 'run' } = trial;
  const tenant = crypto.randomUUID();
  const job: Job = { stack, mode, tenant, via: 'run' };
  const office = createRig({ state });
  const look = () => office.runs.get(RUN_ID, { tenant });
  const endings: Ending[] = [];
  const waits: Report['waits'][number][] = [];
  const points: string[] = [];
  let passed: readonly string[] = [];
  let crash: Crash | undefined;
  let woken: Ending | undefined;

  async function attemptUntilStopped(): Promise<void> {
    const attempted = await runner.start(job, { stopAt, passed });
    passed = attempted.passed;
    points.push(...attempted.points);
    endings.push(attempted.ending);
    if (attempted.ending.type !== 'stopped') return;
    while ((await look())?.status === 'running') await setTimeout(5);
    crash = await surveyCrash(trial, tenant, attempted);
  }

  async function resume(): Promise<void> {
    // `recover` has nothing to do for a run that had ended, or that never began.
    const { status = 'done' } = (await look()) ?? {};
    endings.push(...(await runner.resume({ ...job, via: status === 'done' ? 'run' : resumeVia })));
  }

  async function play(): Promise<void> {
    for (let round = 0; round < MAX_ROUNDS && !endings.some(isFinal); round++) {
      if (!crash) await attemptUntilStopped();
      if (crash) await resume();
      waits.push(...(await settleWaits(office, world, tenant)));
    }
    if (crash) woken = await runner.wake?.();
    // A finished run is served whole.
    else await resume();
  }

  if (!(await endsInTime(play()))) endings.push({ type: 'failed', error: 'it does not end' });
  const { status, spentUsd = 0 } = (await look()) ?? {};
  const budget = await tenantBudget(state, tenant).status();
  const tenantUsd = budget.spentUsd + budget.heldUsd;
  return { points, crash, endings, woken, log: world.log, waits, status, spentUsd, tenantUsd };
}

async function endsInTime(work: Promise<void>): Promise<boolean> {
  const limit = new AbortController();
  const overdue = setTimeout(TRIAL_LIMIT_MS, false, { signal: limit.signal });
  return Promise.race([work.then(() => true), overdue]).finally(() => limit.abort());
}

function isFinal({ type }: Ending): boolean {
  return type === 'answered' || type === 'failed';
}

async function surveyCrash(
  { state, world }: Trial,
  tenant: string,
  { acknowledged }: Attempted,
): Promise<Crash> {
  const entries = acknowledged ?? (await state.journal?.entries({ id: RUN_ID, tenant })) ?? [];
  const key = await state.gate.once.inspect({
    toolName: 'voucher',
    tenant,
    key: ARGUMENTS.orderId,
  });
  return {
    log: [...world.log],
    journaled: entries.map(entryNamer()),
    isVoucherOpen: key !== undefined && key.state !== 'done',
  };
}

/** Approves what needs approval, and looks up what became of a call whose outcome is unknown. */
async function settleWaits(office: Rig, world: World, tenant: string): Promise<Report['waits']> {
  const { waitingFor = [] } = (await office.runs.get(RUN_ID, { tenant })) ?? {};
  for (const { id, kind, toolName } of waitingFor) {
    if (kind === 'approval') {
      world.log.push({ type: 'approval' });
      await office.runs.decide(RUN_ID, id, { approved: true }, { tenant });
    } else {
      const happened = countEffects(world.log, toolName) > 0;
      const outcome = happened ? { happened, result: receiptOf(toolName) } : { happened };
      await office.gate.resolveOnce(toolName, ARGUMENTS.orderId, outcome, { tenant });
    }
  }
  return waitingFor.map(({ kind, toolName, args }) => ({ kind, toolName, args }));
}
