// Where the calling code stands in a checkpointed graph. A provider's own client may be called in a
// node too, so this reads LangChain's async context without loading LangChain.
// Tested on @langchain/core 1.5.1 and @langchain/langgraph 1.7.5.
// If that context changes, a resume from a checkpoint is refused as changed.

import type { CheckpointPlace } from '@agentrig/internal/checkpoint-place';
import { readProperty } from '@agentrig/internal/unknown-values';

const STORAGE = 'ls:tracing_async_local_storage';
const CONFIG = 'lc:child_config';

interface Storage {
  getStore(): { readonly extra?: object } | undefined;
}

interface TaskConfig {
  readonly configurable?: {
    readonly __pregel_checkpointer?: unknown;
    readonly thread_id?: unknown;
    /** By namespace, which is empty for the outermost graph. */
    readonly checkpoint_map?: Readonly<Record<string, string>>;
  };
  readonly metadata?: {
    readonly langgraph_step?: number;
    readonly langgraph_node?: string;
    readonly langgraph_path?: unknown;
    /** A `node:task id` for each graph from the outermost in, joined by `|`. */
    readonly langgraph_checkpoint_ns?: string;
  };
}

/** Gives `undefined` outside a graph, and in one that keeps no checkpoints. */
export function checkpointPlace(): CheckpointPlace | undefined {
  const storage = readProperty(globalThis, Symbol.for(STORAGE)) as Storage | undefined;
  const config = readProperty(storage?.getStore()?.extra, Symbol.for(CONFIG));
  const { configurable, metadata = {} } = (config ?? {}) as TaskConfig;
  const { langgraph_step: step, langgraph_checkpoint_ns: namespace = '' } = metadata;
  if (!configurable?.__pregel_checkpointer || step === undefined) return undefined;
  return {
    thread: String(configurable.thread_id),
    checkpoint: configurable.checkpoint_map?.[''],
    graph: namespace.split('|').slice(0, -1).join('|'),
    step,
    task: `${metadata.langgraph_node} ${metadata.langgraph_path}`,
  };
}
