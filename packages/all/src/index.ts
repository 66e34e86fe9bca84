export * from '@agentrig/cost';
export * from '@agentrig/gate';
export * from '@agentrig/providers';
export * from '@agentrig/retry';
export * from '@agentrig/schema';
export * from '@agentrig/tools';
export * from '@agentrig/trace';
export { ReplayDivergenceError, ReplayStalledError } from '@agentrig/trace/replay';
export { createRig } from './create-rig.js';
export type { Rig, RigRun, RunWork } from './rig/rig.js';
export type {
  RigEvent,
  RigLayerOptions,
  RigOptions,
  RigReplayOptions,
  RunOptions,
} from './rig/rig-options.js';
export { ToolLoopError } from './rig/tool-loop-error.js';
export { UnguardedToolError } from './rig/unguarded-tool-error.js';
