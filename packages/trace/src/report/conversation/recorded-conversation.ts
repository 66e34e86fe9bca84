// Reads one attempt's lines as a conversation, and ties each call to its span and its repairs.

import { decodeValue } from '../../encoding/decode-value.js';
import type { Stored } from '../../encoding/stored.js';
import { SERVED_EVENT, type TraceLine } from '../../format.js';
import { assembleCalls } from '../../replay/load-recording.js';
import type { RecordedOutcome } from '../../replay/recording.js';
import { unreadInputOf } from '../../replay/recording-format.js';
import { type ConversationStep, conversationOf } from './conversation.js';
import { Repairs } from './repairs.js';

/** A recorded call, and what the trace around it says of it. */
export interface RecordedStep extends ConversationStep {
  readonly outcome: RecordedOutcome;
  /** The line with which the call began. */
  readonly line: TraceLine;
  /** The start of its span, or the event of a served call. A call that a budget refused has neither. */
  readonly tracedAs: TraceLine | undefined;
  /** Whether it paused the run. Its `error` then says what the run waits for. */
  readonly isPaused: boolean;
  /** Such as `reply: bare_key (a key was given quotes)`. */
  readonly repairs: readonly string[];
  /** Whether a resumed run took it from its journal, and did not make it again. */
  readonly isServed: boolean;
}

/** The kind under which a rig records notes for a replay. Only the run's `input` is of use here. */
export const RIG_NOTE = 'rig';

interface Context {
  readonly line: TraceLine;
  readonly tracedAs: TraceLine | undefined;
  isPaused: boolean;
  isServed: boolean;
  readonly repairs: string[];
}

/** Takes all the lines of one attempt. Throws `TraceFileError` if its recording is damaged. */
export function recordedConversation(lines: readonly TraceLine[]): RecordedStep[] {
  const contexts = contextsIn(lines.toSorted((a, b) => a.seq - b.seq));
  const calls = assembleCalls(
    lines.filter(({ type }) => type.startsWith('call')),
    `run ${lines[0]?.run_id}`,
  );
  const steps = conversationOf(
    calls.map((call, index) => {
      const { kind, name, outcome, value, chunks } = call;
      const stored = unreadInputOf(call);
      const hasFailed = outcome === 'error' || outcome === 'aborted';
      return {
        kind,
        name,
        // Decoded, the inputs would grow with the square of the run's length.
        input: stored === undefined ? contexts[index]?.line.input : stored,
        isStream: chunks !== undefined,
        value: chunks ?? (hasFailed ? undefined : value),
        error: hasFailed ? value : undefined,
      };
    }),
    (stored) => decodeValue(stored as Stored),
  );
  return steps.flatMap((step, index) => {
    const [call, context] = [calls[index], contexts[index]];
    const isShown = step.kind !== RIG_NOTE || step.name === 'input';
    return isShown && call && context ? { ...step, ...context, outcome: call.outcome } : [];
  });
}

function contextsIn(lines: readonly TraceLine[]): Context[] {
  const contexts: Context[] = [];
  const bySpan = new Map<string | undefined, Context>();
  const repairs = new Repairs();
  /** The spans and served calls that have begun and have no call yet. */
  const unclaimed = new Map<unknown, TraceLine>();
  for (const line of lines) {
    if (line.type === 'span_start') unclaimed.set(line.span_id, line);
    else if (line.type === 'event' && line.name === SERVED_EVENT) {
      // A served tool or step has a span around the event, and a served request has only the event.
      const around = bySpan.get(line.parent_id);
      if (around && around.line.kind === line.kind) around.isServed = true;
      else unclaimed.set(line, line);
    } else if (line.type === 'event') repairs.addEvent(line, bySpan.get(line.parent_id));
    else if (line.type === 'call') {
      const tracedAs = [...unclaimed.values()].findLast((start) => isStartOf(line, start));
      unclaimed.delete(tracedAs?.span_id ?? tracedAs);
      const isServed = tracedAs?.type === 'event';
      const context = { line, tracedAs, isPaused: false, isServed, repairs: [] };
      contexts.push(context);
      if (tracedAs?.span_id) bySpan.set(tracedAs.span_id, context);
      repairs.beginCall(context);
    } else if (line.type === 'span') {
      unclaimed.delete(line.span_id);
      const ended = bySpan.get(line.span_id);
      if (!ended) continue;
      ended.isPaused = line.status === 'interrupted';
      repairs.endCall(ended);
    }
  }
  return contexts;
}

function isStartOf({ kind, name }: TraceLine, start: TraceLine): boolean {
  const isRequest = kind === 'model' || kind === 'request';
  if (start.type === 'event') return isRequest && start.kind === kind;
  if (isRequest) return start.name === (kind === 'model' ? 'llm_call' : 'provider_request');
  return (start.tool ?? start.step) === name;
}
