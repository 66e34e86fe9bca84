// What is relied on of LangGraph's inner workings. The checks pin all of it.

import { readProperty } from '../../unknown-values.js';

export const SCRATCHPAD = '__pregel_scratchpad';
export const RESUME = '__resume__';
export const INTERRUPT = '__interrupt__';
/** Stands for the task in the write of an answer that came without an interrupt's id. */
export const NO_TASK = '00000000-0000-0000-0000-000000000000';

/** One run of a node. `interrupt()` returns the next of its answers, or pauses if there is none. */
export interface Scratchpad {
  /** The position of the answer that was last asked for. A retry of the node sets it to -1. */
  interruptCounter: number;
  readonly resume: unknown[];
  /** The newest answer, if it was given without the interrupt's id. It is not in `resume` yet. */
  nullResume?: unknown;
  readonly currentTaskInput?: unknown;
  consumeNullResume(): unknown;
}

type Write = readonly [channel: string, value: unknown];

export interface SavedCheckpoint {
  readonly pendingWrites?: readonly (readonly [task: string, ...Write])[];
  readonly metadata?: { readonly source?: string };
  readonly parentConfig?: object;
}

interface Checkpointer {
  getTuple(config: object): Promise<SavedCheckpoint | undefined>;
  putWrites(config: object, writes: Write[], taskId: string): Promise<void>;
}

export interface GraphTask {
  /** The same each time that the node is run again to resume it. */
  readonly id: string;
  readonly scratchpad: Scratchpad;
  readonly checkpointer: Checkpointer;
  /** Names the checkpoint that the task starts from. */
  readonly checkpoint: object;
  /** Names that one, and those of the graphs around it. */
  readonly checkpoints: readonly object[];
  send(writes: Write[]): void;
}

/** The task that a call is part of, if it is one that can be interrupted. */
export function graphTaskIn(configurable: Record<string, unknown> = {}): GraphTask | undefined {
  const { thread_id, checkpoint_ns: id, checkpoint_map, __pregel_checkpointer } = configurable;
  const { [SCRATCHPAD]: scratchpad, __pregel_send: send } = configurable;
  const isKnown = Array.isArray(readProperty(scratchpad, 'resume')) && typeof send === 'function';
  if (!isKnown || !__pregel_checkpointer || typeof id !== 'string') return undefined;
  // A task of the functional API lists its caller's checkpoint again, under a name that is not saved.
  const checkpoints = Object.entries(Object(checkpoint_map))
    .filter(([namespace]) => id.startsWith(namespace))
    .sort(([a], [b]) => a.length - b.length)
    .filter(([, checkpointId], index, all) => checkpointId !== all[index - 1]?.[1])
    .map(([checkpoint_ns, checkpoint_id]) => ({
      configurable: { thread_id, checkpoint_ns, checkpoint_id },
    }));
  const checkpoint = checkpoints.at(-1);
  if (!checkpoint) return undefined;
  return {
    id,
    scratchpad: scratchpad as Scratchpad,
    checkpointer: __pregel_checkpointer as Checkpointer,
    checkpoint,
    checkpoints,
    send: (writes) => send(writes),
  };
}
