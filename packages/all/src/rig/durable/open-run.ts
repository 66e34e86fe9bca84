// Ties a run to its journal.

import type { CostEvent } from '@agentrig/cost';
import { internalsOf } from '@agentrig/cost/internal';
import { invalidArgument } from '@agentrig/internal/arguments';
import { isMissingCheckpoint } from '@agentrig/providers/internal';
import type { JournalStore } from '@agentrig/trace';
import { CallScope, openJournal } from '@agentrig/trace/internal';
import { MISSING_CONTEXT } from '../reporter.js';
import type { RigOptions, RigState, RunOptions } from '../rig-options.js';
import type { Run } from '../run.js';
import { type RunSettings, settingsAfter, storedBudgets } from './run-settings.js';

/** A run's options as the rig goes by them, and what makes it durable. */
export interface RunPlan extends RunOptions {
  readonly isScopePrivate?: boolean;
  readonly callScope?: CallScope;
  /** What the callback is told. */
  readonly isResumed?: boolean;
  /** Called once the run exists. */
  attach?(run: Run): void;
  /** Hears the cost events of the run, and of all that is inside it. */
  onCost?(event: CostEvent, tenant: string | undefined): void;
}

export function durableStateOf(
  { state }: RigOptions,
  owner: string,
): RigState & { readonly journal: JournalStore } {
  if (state?.journal) return { gate: state.gate, budgets: state.budgets, journal: state.journal };
  throw invalidArgument(
    `${owner} needs a state that keeps a journal. Give createRig one, such as state: sqliteState('agentrig.db').`,
  );
}

/** Takes the run from its store, or creates it there. */
export async function planDurableRun(
  rig: RigOptions,
  options: RunOptions,
  isRecovery: boolean,
): Promise<RunPlan> {
  const state = durableStateOf(rig, 'A durable run');
  const { id, tenant, context } = options;
  if (id === undefined) {
    throw invalidArgument(
      "A durable run needs an id, by which it is resumed, such as id: 'ticket-42'.",
    );
  }
  const { journal, input, settings } = await openJournal<RunSettings>(
    state.journal,
    { id, tenant },
    {
      input: options.input,
      isRecovery,
      settingsAfter(stored) {
        if (rig.strict && stored?.hasContext && context === undefined) {
          throw invalidArgument(MISSING_CONTEXT);
        }
        return settingsAfter(stored, { ...options, id }, state.budgets);
      },
    },
  );
  const { scope, isScopePrivate, budgetUsd, hasContext } = settings;
  return {
    ...options,
    input,
    scope,
    isScopePrivate,
    record: options.record ?? settings.record,
    budgetUsd,
    budgets: options.budgets ?? storedBudgets(settings, state.budgets),
    callScope: new CallScope(journal),
    onCost(event, tenant) {
      if (event.type !== 'cost.recorded') return;
      const { model, label, inputTokens, outputTokens, costUsd: usd } = event;
      const cost = { model, label, inputTokens, outputTokens, usd };
      journal.add({
        type: 'cost',
        at: Date.now(),
        tenant: tenant === options.tenant ? undefined : tenant,
        ...cost,
        estimated: event.estimated || undefined,
      });
    },
    isResumed: journal.isResumed,
    attach({ cost, progress, report, tracer }) {
      if (hasContext && context === undefined) report({ type: 'rig.missing_context' });
      internalsOf(cost).carryOver(journal.stored.spentUsd);
      journal.attach({
        spentUsd: internalsOf(cost).committedUsd,
        onServed({ kind, name }) {
          if (kind !== 'charge') tracer.event('run.served', { kind, call: name });
        },
        onStop(error) {
          progress.endedBy = error;
        },
      });
    },
  };
}

/**
 * Whether a callback has chosen `invoke(null)` by `run.isResumed`, for a graph that the crash left
 * without a checkpoint. That would fail on every attempt, so the callback must start from its input.
 */
export function mustStartOver({ isResumed, callScope }: RunPlan, error: unknown): boolean {
  return Boolean(isResumed && callScope?.journal.past.maySkip) && isMissingCheckpoint(error);
}

/** A run inside a durable one is a part of its journal, and needs the same names on every attempt. */
export function planInnerRun(options: RunOptions, outer: Run, callScope: CallScope): RunPlan {
  const name = callScope.nameInnerRun(options.id);
  return {
    ...options,
    id: options.id ?? `${outer.id}/${name}`,
    scope: options.scope ?? `${outer.scope}/${name}`,
    isScopePrivate: options.scope === undefined,
    attach({ cost }) {
      const { carryOver, committedUsd } = internalsOf(cost);
      const { state } = callScope.journal;
      carryOver(Number(state.get(`spent ${name}`) ?? 0));
      state.follow(`spent ${name}`, committedUsd);
    },
  };
}
