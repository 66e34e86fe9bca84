import { gateTools } from '@agentrig/gate/langchain';
import type { CallerOptions } from '@agentrig/internal/langchain/tools/caller-of';
import type { SameTools, ToolList } from '@agentrig/internal/langchain/tools/wrap-tools';
import { Runnable } from '@langchain/core/runnables';
import type { Rig } from '../rig/rig.js';
import { checkRig } from './rig-parts.js';

/** The run says who a call is for, and not the graph's thread or context. */
export const FROM_THE_RUN: CallerOptions<undefined> = {
  callOptions: () => ({ scope: undefined, context: undefined }),
};

/**
 * The same tools with the same types, behind the rig's gate: the policies for their names apply,
 * and each call is traced, recorded and replayed with the current run.
 *
 * @example
 * graph.addNode('tools', new ToolNode(rigTools(rig, [refund, lookUpOrder])));
 */
export function rigTools<const Tools extends ToolList, Context>(
  rig: Rig<Context>,
  tools: Tools,
): SameTools<Tools> {
  checkRig(rig);
  const guarded = gateTools<Tools, Context | undefined>(rig.gate, tools, FROM_THE_RUN);
  declareTools(rig, tools);
  return guarded;
}

/** A tool that its provider runs is out of the rig's reach, so a policy for it stays unmatched. */
export function declareTools(rig: Pick<Rig, 'declareTools'>, tools: ToolList): void {
  rig.declareTools(tools.flatMap((tool) => (Runnable.isRunnable(tool) ? tool.getName() : [])));
}
