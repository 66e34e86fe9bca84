// What a replay must know about a run, besides its calls, is recorded as calls of a kind of its own.
import type { CallTape, Recording } from '@agentrig/trace/replay';
import type { Run } from './run.js';

const NOTE = 'rig';
const UNGUARDED_TOOL = 'unguarded_tool';
const LATE_CALL = 'late_call';

export interface Notes {
  readonly unguardedTools: readonly string[];
  readonly hasLateCalls: boolean;
  /** The recording without its notes. */
  readonly recording: Recording;
}

export function noteTaker(
  tape: CallTape | undefined,
): Pick<Run, 'onUnguardedTools' | 'onLateCall'> {
  const note = (name: string, input: unknown): void =>
    void tape?.call({ kind: NOTE, name, input }, () => {});
  return {
    onUnguardedTools(names) {
      for (const name of names) note(UNGUARDED_TOOL, name);
    },
    onLateCall: () => note(LATE_CALL, null),
  };
}

export function readNotes(recording: Recording): Notes {
  const notes = recording.calls.filter(({ kind }) => kind === NOTE);
  const tools = notes
    .filter(({ name }) => name === UNGUARDED_TOOL)
    .map(({ input }) => String(input));
  return {
    unguardedTools: [...new Set(tools)],
    hasLateCalls: notes.some(({ name }) => name === LATE_CALL),
    recording: { ...recording, calls: recording.calls.filter(({ kind }) => kind !== NOTE) },
  };
}
