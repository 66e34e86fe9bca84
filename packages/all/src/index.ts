export * from '@agentrig/cost';
export * from '@agentrig/gate';
export * from '@agentrig/providers';
export * from '@agentrig/retry';
export * from '@agentrig/schema';
export * from '@agentrig/tools';
export * from '@agentrig/trace';
export { ReplayDivergenceError, ReplayStalledError } from '@agentrig/trace/replay';
export { createRig } from './create-rig.js';
export type {
  ListRunsOptions,
  PruneRunsOptions,
  RecoverRunsOptions,
  RigRuns,
  RunOwner,
} from './rig/durable/rig-runs.js';
export { ToolLoopError, UnguardedToolError } from './rig/errors.js';
export type { Replay, ReplayedToolCall } from './rig/replay/replay.js';
export type { Rig } from './rig/rig.js';
export type {
  RecordMode,
  RigEvent,
  RigLayerOptions,
  RigOptions,
  RigReplayOptions,
  RigState,
  RunOptions,
  RunToRecord,
} from './rig/rig-options.js';
export type { RigRun, RunWork } from './rig/rig-run.js';
export { StrayCallError } from './rig/stray-calls.js';
