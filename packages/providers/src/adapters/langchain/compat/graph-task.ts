// The private parts of a LangGraph task that its interrupts depend on.
// Tested on @langchain/langgraph 1.0.0 and 1.7.5, with MemorySaver and checkpoint-postgres 1.2.0.
// If they change, a guarded call that interrupts fails with an error.

import type { RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton as ambient } from '@langchain/core/singletons';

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
  /** The same each time that the node is run again to resume it. It ends with the id of its writes. */
  readonly id: string;
  readonly scratchpad: Scratchpad;
  readonly checkpointer: Checkpointer;
  /** Names the checkpoint that the task starts from. */
  readonly checkpoint: object;
  /** Names that one, and those of the graphs around it. */
  readonly checkpoints: readonly object[];
  /** Whether the graph saves its writes only as it exits, and so after ours. */
  readonly savesOnExit: boolean;
  send(writes: Write[]): void;
}

/** What LangGraph puts in a task's `configurable`, if it is a version that we know. */
interface TaskKeys {
  readonly thread_id?: unknown;
  readonly checkpoint_ns?: unknown;
  readonly checkpoint_map?: Readonly<Record<string, string>>;
  readonly __pregel_checkpointer?: Partial<Checkpointer> | false;
  readonly __pregel_task_id?: string;
  readonly __pregel_send?: (writes: Write[]) => void;
  readonly [SCRATCHPAD]?: Partial<Scratchpad>;
}

/** A config with what LangGraph says of the node that is running. */
export interface NodeConfig extends RunnableConfig {
  readonly durability?: string;
  readonly executionInfo?: {
    readonly threadId?: string;
    readonly taskId: string;
    readonly nodeAttempt: number;
  };
}

type FoundTask = GraphTask | 'unrecognized' | undefined;

/**
 * The task that a call is part of. Gives `undefined` where nothing can be interrupted: outside a
 * graph, or in one without a checkpointer.
 */
export function graphTaskOf(config: NodeConfig): FoundTask {
  const given = taskIn(config);
  // A node may call a tool with a `configurable` of its own. `interrupt()` then reads the node's.
  return typeof given === 'object' ? given : (taskIn(ambientConfig()) ?? given);
}

function taskIn(config: NodeConfig | undefined): FoundTask {
  const keys: TaskKeys = config?.configurable ?? {};
  const { checkpoint_ns: id, __pregel_task_id: writesId, __pregel_send: send } = keys;
  // A node may name another thread to its tools, and its checkpoints are not on that one.
  const thread_id =
    config?.executionInfo?.threadId ?? ambientConfig()?.configurable?.thread_id ?? keys.thread_id;
  const { [SCRATCHPAD]: scratchpad, __pregel_checkpointer: checkpointer } = keys;
  const isInGraph = id !== undefined || Object.keys(keys).some((key) => key.startsWith('__pregel'));
  const hasNoCheckpointer = !checkpointer && ('__pregel_checkpointer' in keys || thread_id == null);
  if (!isInGraph || hasNoCheckpointer) return undefined;
  if (typeof id !== 'string' || typeof send !== 'function') return 'unrecognized';
  if (!writesId || !id.endsWith(writesId)) return 'unrecognized';
  if (!isScratchpad(scratchpad) || !isCheckpointer(checkpointer)) return 'unrecognized';

  // A task of the functional API lists its caller's checkpoint again, under a name that is not saved.
  const checkpoints = Object.entries(keys.checkpoint_map ?? {})
    .filter(([namespace]) => id.startsWith(namespace))
    .sort(([a], [b]) => a.length - b.length)
    .filter(([, checkpointId], index, all) => checkpointId !== all[index - 1]?.[1])
    .map(([checkpoint_ns, checkpoint_id]) => ({
      configurable: { thread_id, checkpoint_ns, checkpoint_id },
    }));
  const checkpoint = checkpoints.at(-1);
  if (!checkpoint) return 'unrecognized';
  const savesOnExit = config?.durability === 'exit';
  return { id, scratchpad, checkpointer, checkpoint, checkpoints, savesOnExit, send };
}

/** Older tool nodes do not give a tool the graph's state. Their configs have no `executionInfo` either. */
export function stateInOlderGraph({ executionInfo, configurable = {} }: NodeConfig): unknown {
  const keys: TaskKeys = configurable;
  return executionInfo ? undefined : keys[SCRATCHPAD]?.currentTaskInput;
}

/** The config that `interrupt()` reads. */
export function ambientConfig(): NodeConfig | undefined {
  return ambient.getRunnableConfig();
}

/** Runs `work` with a changed `configurable`, both in the config it is given and in the ambient one. */
export function withConfigurable<Result>(
  change: (configurable: Record<string, unknown>) => Record<string, unknown>,
  config: RunnableConfig,
  work: (config: RunnableConfig) => Result,
): Result {
  const changed = (given: RunnableConfig): RunnableConfig => ({
    ...given,
    configurable: change(given.configurable ?? {}),
  });
  return ambient.runWithConfig(changed(ambientConfig() ?? config), () => work(changed(config)));
}

function isScratchpad(value: TaskKeys[typeof SCRATCHPAD]): value is Scratchpad {
  return (
    Array.isArray(value?.resume) &&
    typeof value.interruptCounter === 'number' &&
    typeof value.consumeNullResume === 'function'
  );
}

function isCheckpointer(value: TaskKeys['__pregel_checkpointer']): value is Checkpointer {
  return !!value && typeof value.getTuple === 'function' && typeof value.putWrites === 'function';
}
