// A durable run serves a finished call from its journal only if the call goes through the gate. Any
// other tool would run again on each resume, so the run refuses it, with or without a policy.

import { includesGate } from '@agentrig/gate/internal';
import type { ModelRequest, ModelStream } from '@agentrig/internal/model-layer';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import { UnguardedToolError } from '../errors.js';
import type { Run } from '../run.js';

/** Ends the run, unless there are no such tools. */
export function refuseInDurableRun(run: Run, names: readonly string[]): void {
  if (names.length === 0) return;
  run.progress.endedBy ??= new UnguardedToolError([...new Set(names)], 'durable');
  throw run.progress.endedBy;
}

/**
 * A tool node may hold another tool than the guarded one that its model is offered. That shows only
 * once the run is over, and looks the same as a call that a framework or the application turned down.
 */
export function reportUnjournaledTools(run: Run): void {
  for (const toolName of run.progress.tally.bypassed('guarded')) {
    run.report({ type: 'rig.unjournaled_tool', toolName });
  }
}

/** The unguarded tools that a provider defines. Only a call shows whether the provider runs one too. */
export function unguardedProviderTools(request: ModelRequest, gate: object): string[] {
  return request.toolNames.filter((name) => {
    const tool = request.offeredTool?.(name);
    return tool?.mayBeHosted && !tool.isNeverRun && !includesGate(tool.gates, gate);
  });
}

/** Refuses a call of one of `names` before the framework sees it, which may start it at once. */
export async function* refusingCalls<Chunk>(
  run: Run,
  names: readonly string[],
  call: ModelStream<Chunk>,
  source: ChunkSource<Chunk>,
): AsyncGenerator<Chunk> {
  for await (const chunk of await source) {
    const { calledTools } = call.outcomeOf([chunk]);
    refuseInDurableRun(
      run,
      names.filter((name) => calledTools.includes(name)),
    );
    yield chunk;
  }
}
