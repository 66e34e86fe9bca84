// What a durable run's journal says of its calls, its costs and its failure.

import { causesOf } from '@agentrig/internal/causes';
import { decodeValue } from '../../encoding/decode-value.js';
import type { Stored } from '../../encoding/stored.js';
import type { CallEntry, Entry, Outcome } from '../../journal/entries.js';
import { decodeError, JournalValues } from '../../journal/journal-values.js';
import type { StoredRun } from '../../journal/store/journal-store.js';
import { reading } from '../../journal/stored-run.js';
import { createRedactor } from '../../redactor.js';
import { traceError } from '../../write/line-writer.js';
import { type ConversationStep, conversationOf } from '../conversation/conversation.js';
import { describeFailure, type FailedCall } from './failure-cause.js';
import type { RunFailure } from './run-summary.js';
import { noSpending, type SpendingRow } from './spending.js';

/** Sums of dollars differ by less than this through rounding alone. */
const ROUNDING_USD = 1e-9;

/** Each cost with its time. What was reserved for a call that never ended comes last, as an estimate. */
export function journalSpending(
  run: StoredRun,
  texts: readonly string[],
): (SpendingRow & { readonly at: number })[] {
  const entries = reading(run, () => texts.map((text): Entry => JSON.parse(text)));
  const costs = entries
    .filter((entry) => entry.type === 'cost')
    .map(
      ({
        at,
        tenant = run.tenant,
        model,
        label,
        inputTokens = 0,
        outputTokens = 0,
        usd,
        estimated,
      }) => ({
        at,
        tenant,
        model,
        label,
        calls: 1,
        inputTokens,
        outputTokens,
        costUsd: usd ?? 0,
        estimatedUsd: estimated ? (usd ?? 0) : 0,
        unpricedCalls: usd === undefined ? 1 : 0,
      }),
    );
  const rest = costs.reduce((usd, { costUsd }) => usd - costUsd, run.spentUsd);
  if (rest < ROUNDING_USD) return costs;
  const { tenant, updatedAt: at } = run;
  return [...costs, { ...noSpending(), at, tenant, costUsd: rest, estimatedUsd: rest }];
}

/** Why a durable run failed, in the form that a trace's failures have. */
export function journalFailure(run: StoredRun, texts: readonly string[]): RunFailure {
  const message = run.error ?? '';
  try {
    const entries = new JournalValues(texts).past;
    const name = entries.findLast((entry) => entry.type === 'close')?.errorName ?? 'Error';
    return describeFailure({ name, message }, failedCallsIn(entries), run);
  } catch {
    // One damaged journal must not hide the other runs, and the run's own error still says much.
    return describeFailure({ name: 'Error', message }, [], run);
  }
}

/** Every call in the order in which it was made. */
export function journalConversation(
  run: StoredRun,
  texts: readonly string[],
): (ConversationStep & {
  readonly attempt: number;
  readonly progress: JournaledCall['progress'];
})[] {
  return reading(run, () => {
    const calls = callsIn(new JournalValues(texts).past);
    const steps = conversationOf(
      calls.map(({ call, outcome }) => ({
        ...call,
        value: outcome?.value === undefined ? undefined : decodeValue(outcome.value),
        error: outcome?.failure === 'thrown' ? decodeError(outcome) : undefined,
      })),
      (stored) => decodeValue(stored as Stored),
    );
    return steps.map((step, index) => {
      const { attempt = 1, progress = 'unfinished' } = calls[index] ?? {};
      return { ...step, attempt, progress };
    });
  });
}

function failedCallsIn(entries: readonly Entry[]): FailedCall[] {
  const redactor = createRedactor();
  return callsIn(entries).flatMap(({ call: { kind, name }, outcome }) => {
    if (outcome?.error === undefined) return [];
    const errors = causesOf(decodeError(outcome)).map((error) => traceError(error, redactor));
    // The journal has a model call's last error, which wraps the provider's and its HTTP status.
    const error = errors.find(({ status }) => status !== undefined) ?? errors[0];
    return error ? { source: kind === 'model' ? name : `${kind} ${name}`, error } : [];
  });
}

interface JournaledCall {
  readonly call: CallEntry;
  readonly attempt: number;
  progress: 'ended' | 'paused' | 'unfinished';
  outcome?: Outcome;
}

/** A call that a later attempt made again is there twice. */
function callsIn(entries: readonly Entry[]): JournaledCall[] {
  const calls: JournaledCall[] = [];
  const latest = new Map<number, JournaledCall>();
  let attempt = 1;
  for (const entry of entries) {
    if (entry.type === 'attempt') attempt = entry.attempt;
    else if (entry.type === 'call' && !entry.isServed) {
      const made: JournaledCall = { call: entry, attempt, progress: 'unfinished' };
      calls.push(made);
      latest.set(entry.call, made);
    } else if (entry.type === 'wait') {
      Object.assign(latest.get(entry.call) ?? {}, { progress: 'paused' });
    } else if (entry.type === 'close' && entry.status === 'paused') {
      // A pause lets the calls in flight finish, so one that has not is what the run waits for.
      for (const made of calls) {
        if (made.attempt === attempt && made.progress === 'unfinished') made.progress = 'paused';
      }
    } else if (entry.type === 'end') {
      const progress = entry.failure === 'interrupt' ? 'paused' : 'ended';
      Object.assign(latest.get(entry.call) ?? {}, { progress, outcome: entry });
    }
  }
  return calls;
}
