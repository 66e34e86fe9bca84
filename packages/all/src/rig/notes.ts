// What a replay must know about a run, besides its calls, is recorded as calls of a kind of its own.
import { canonicalJson } from '@agentrig/internal/json-text';
import type { CallTape, RecordedCall, Recording } from '@agentrig/trace/replay';
import type { Run } from './run.js';
import type { DoubtfulCall } from './unguarded/doubtful-call.js';

const NOTE = 'rig';
/** The model called a tool that was not known to be guarded. Its call may still have reached the gate. */
const UNGUARDED_TOOL = 'unguarded_tool';
/** The run went on from a call that never reached the gate. */
const BYPASSED_GATE = 'bypassed_gate';
const LATE_CALL = 'late_call';
/** Calls of the rig left their runs while this one was open, so some of its own may be missing. */
const STRAY_CALLS = 'stray_calls';
const INPUT = 'input';
/** An earlier attempt of the durable run paused at this tool call for a person's decision. */
const SENT_FOR_APPROVAL = 'sent_for_approval';

type ToolCall = Pick<RecordedCall, 'name' | 'input'>;

export interface Notes {
  /** The tools that ran outside the gate, or may have. */
  readonly unguardedTools: readonly string[];
  readonly hasLateCalls: boolean;
  readonly hadStrays: boolean;
  /** The run's own `input`. */
  readonly input: unknown;
  /** The recording without its notes. */
  readonly recording: Recording;
  /** Whether the recording shows that a call like this one went through the gate. */
  showsGuarded(call: DoubtfulCall): boolean;
  /** Whether a person was asked about this recorded tool call. */
  wasSentForApproval(call: ToolCall): boolean;
}

export function noteTaker(
  tape: CallTape | undefined,
): Pick<Run, 'onDoubtfulCalls' | 'onBypass' | 'onLateCall'> {
  const note = (name: string, input: unknown): void =>
    void tape?.call({ kind: NOTE, name, input }, () => {});
  let noted: Set<string> | undefined;
  return {
    onDoubtfulCalls(calls) {
      for (const { name, isNameOnly, isNameKnown } of calls) {
        if ((isNameOnly && isNameKnown) || noted?.has(name)) continue;
        noted = (noted ?? new Set<string>()).add(name);
        note(UNGUARDED_TOOL, name);
      }
      return [];
    },
    onBypass: (name) => note(BYPASSED_GATE, name),
    onLateCall: () => note(LATE_CALL, null),
  };
}

/** Notes what a run starts from. */
export function noteInput({ tape, input }: Run): void {
  if (input !== undefined) void tape?.call({ kind: NOTE, name: INPUT, input }, () => {});
}

export function noteApproval({ tape }: Run, call: ToolCall): void {
  void tape?.call({ kind: NOTE, name: SENT_FOR_APPROVAL, input: call }, () => {});
}

export function noteStrayCalls({ tape }: Run): void {
  void tape?.call({ kind: NOTE, name: STRAY_CALLS, input: null }, () => {});
}

export function readNotes(recording: Recording): Notes {
  const { calls, rulesVersion = 1 } = recording;
  const notesOf = (name: string): RecordedCall[] =>
    calls.filter((call) => call.kind === NOTE && call.name === name);
  const gated = new Set(calls.filter(({ kind }) => kind === 'tool').map(({ name }) => name));
  const doubts = notesOf(UNGUARDED_TOOL);
  const doubted = new Set(doubts.map(toolOf));

  /** Version 1 notes no bypass, so a later agent's guarded call must not clear the doubt. */
  function isCleared(doubt: RecordedCall): boolean {
    if (rulesVersion > 1) return gated.has(toolOf(doubt));
    const later = calls.slice(calls.indexOf(doubt));
    const next = later.find(
      ({ kind, name }) => kind === 'model' || (kind === 'tool' && name === toolOf(doubt)),
    );
    return next?.kind === 'tool';
  }

  const unguarded = [...doubts.filter((doubt) => !isCleared(doubt)), ...notesOf(BYPASSED_GATE)];
  return {
    unguardedTools: [...new Set(unguarded.map(toolOf))],
    hasLateCalls: notesOf(LATE_CALL).length > 0,
    hadStrays: notesOf(STRAY_CALLS).length > 0,
    input: notesOf(INPUT)[0]?.input,
    recording: { ...recording, calls: calls.filter(({ kind }) => kind !== NOTE) },
    wasSentForApproval: ({ name, input }) =>
      notesOf(SENT_FOR_APPROVAL).some(
        (note) => canonicalJson(note.input) === canonicalJson({ name, input }),
      ),
    showsGuarded({ name, isNameOnly, isGuardedByHand }) {
      if (!gated.has(name)) return false;
      if (isNameOnly || doubted.has(name)) return true;
      // Without a note, the recorded tool was the gate's own. Version 1 could not tell the two apart.
      return rulesVersion === 1 && isGuardedByHand;
    },
  };
}

function toolOf(note: RecordedCall): string {
  return String(note.input);
}
