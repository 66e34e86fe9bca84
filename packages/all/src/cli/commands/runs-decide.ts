// The commands that decide what becomes of one durable run.

import type { RunInfo, RunWait } from '@agentrig/trace';
import type { Command } from 'commander';
import { createRig } from '../../create-rig.js';
import type { RigRuns } from '../../rig/durable/rig-runs.js';
import { helpNotes } from '../help-notes.js';
import { findStoredRun, nameOfRun } from '../runs/find-run.js';
import { describeWait } from '../runs/run-text.js';
import { addSourceOptions, type CommonFlags, STATE } from '../shared-options.js';
import { findState } from '../source/source.js';
import { withState } from '../source/with-state.js';
import type { Terminal } from '../terminal.js';

interface DecisionFlags extends CommonFlags {
  readonly wait?: string;
  readonly all?: boolean;
  readonly reason?: string;
}

/** What a command did. Without a change, its exit code is 1. */
interface Change {
  readonly changed: boolean;
  readonly lines: readonly string[];
  readonly json?: object;
}

type Changer = (runs: RigRuns, run: RunInfo, flags: DecisionFlags) => Promise<Change>;

const NOTES = helpNotes(
  'If several tenants have a run with this id, pass --tenant. After a decision, the run continues when your application resumes it, as rig.runs.recover does.',
  'JSON keys: id, tenant, status, waitingFor and changed. approve and deny add approved, reason and decided. cancel adds previousStatus.',
);

export function addDecisionCommands(runs: Command, terminal: Terminal): void {
  function add(name: string, description: string, change: Changer): Command {
    const command = runs
      .command(name)
      .description(description)
      .addHelpText('after', NOTES)
      .argument('<id>', "the run's id")
      .argument('[state]', STATE);
    return addSourceOptions(command).action(
      (id: string, state: string | undefined, flags: DecisionFlags) =>
        changeRun(id, state, flags, change, terminal),
    );
  }

  const approve = add('approve', 'approve a call that a run waits for', decider(true));
  const deny = add('deny', 'deny a call that a run waits for', decider(false));
  for (const command of [approve, deny]) {
    command
      .option('--wait <id>', 'which call, if the run waits for several')
      .option('--all', 'every call that the run waits for');
  }
  deny.option('--reason <text>', 'what the model is told');
  add('cancel', 'cancel a durable run permanently', cancel);
}

async function changeRun(
  id: string,
  location: string | undefined,
  flags: DecisionFlags,
  change: Changer,
  terminal: Terminal,
): Promise<void> {
  const source = await findState(location, flags);
  const { changed, lines, json, ...run } = await withState(source, 'write', async (state) => {
    const { gate, budgets } = state;
    const journal = state.journal();
    const { runs } = createRig({ state: { gate, budgets, journal } });
    const { tenant } = await findStoredRun(journal, id, flags, terminal);
    const before = await runs.get(id, { tenant });
    if (!before) throw new Error(`${nameOfRun({ id, tenant })} has just been removed`);
    const done = await change(runs, before, flags);
    const { status, waitingFor } = (await runs.get(id, { tenant })) ?? before;
    return { ...done, id, tenant, status, waitingFor };
  });
  if (!changed) terminal.exitCode = 1;
  if (flags.json) terminal.printJson({ ...run, changed, ...json });
  else terminal.print([...lines, ...whatIsNext(run)]);
}

function decider(approved: boolean): Changer {
  return async (runs, run, flags) => {
    const { reason } = flags;
    const decided: RunWait[] = [];
    for (const wait of chosenWaits(run, flags)) {
      const isDecided = await runs.decide(
        run.id,
        wait.id,
        { approved, reason },
        { tenant: run.tenant },
      );
      if (isDecided) decided.push(wait);
    }
    const verb = approved ? 'Approved' : 'Denied';
    const lines = decided.map((wait) => `${verb} in ${nameOfRun(run)}: ${describeWait(wait)}`);
    const which =
      flags.wait === undefined ? 'no approval' : `no approval with the id ${flags.wait}`;
    const nothing = `Nothing changed: ${nameOfRun(run)} is ${run.status}, and waits for ${which}.`;
    const changed = decided.length > 0;
    return { changed, lines: changed ? lines : [nothing], json: { approved, reason, decided } };
  };
}

function chosenWaits(run: RunInfo, { wait: id, all }: DecisionFlags): RunWait[] {
  if (id !== undefined && all) throw new Error('give --wait or --all, and not both');
  const waits = run.waitingFor.filter(({ kind }) => kind === 'approval');
  if (id !== undefined) return waits.filter((wait) => wait.id === id);
  if (all || waits.length <= 1) return waits;
  const choices = waits.map((wait) => `--wait ${wait.id} for ${describeWait(wait)}`);
  throw new Error(
    `${nameOfRun(run)} waits for ${waits.length} approvals. Add --all, or one of: ${choices.join('; ')}`,
  );
}

async function cancel(runs: RigRuns, run: RunInfo): Promise<Change> {
  const changed = await runs.cancel(run.id, { tenant: run.tenant });
  const line = changed
    ? `Canceled ${nameOfRun(run)}, which was ${run.status}.`
    : `Nothing changed: ${nameOfRun(run)} has ended for good.`;
  return { changed, lines: [line], json: { previousStatus: run.status } };
}

function whatIsNext({ status, waitingFor }: Pick<RunInfo, 'status' | 'waitingFor'>): string[] {
  if (status === 'ready') return ['It is ready, and goes on when the application resumes it.'];
  return waitingFor.map((wait) =>
    wait.kind === 'approval'
      ? `It still waits for approval of ${describeWait(wait)}`
      : `It still waits for "agentrig once resolve" to settle ${describeWait(wait)}`,
  );
}
