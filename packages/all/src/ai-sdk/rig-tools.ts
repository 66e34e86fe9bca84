import { gateTools } from '@agentrig/gate/ai-sdk';
import type { ToolSet } from 'ai';
import { checkRig } from '../rig/check-options.js';
import type { Rig } from '../rig/rig.js';

/**
 * The same tools with the same types, behind the rig's gate: the policies for their names apply,
 * and each call is traced, recorded and replayed with the current run.
 *
 * @example
 * await generateText({ model: rigModel(rig, model), tools: rigTools(rig, { refund }), prompt });
 */
export function rigTools<Tools extends ToolSet, Context>(rig: Rig<Context>, tools: Tools): Tools;
export function rigTools(rig: Rig, tools: ToolSet): ToolSet {
  checkRig(rig);
  const guarded = gateTools(rig.gate, tools);
  // A tool with no `execute` runs out of the rig's reach, so a policy for it stays unmatched.
  rig.declareTools(Object.keys(tools).filter((name) => tools[name]?.execute));
  return guarded;
}
