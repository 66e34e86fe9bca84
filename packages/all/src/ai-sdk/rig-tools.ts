import { gateTools } from '@agentrig/gate/ai-sdk';
import type { ToolSet } from 'ai';
import { checkRig } from '../rig/check-options.js';
import type { Rig } from '../rig/rig.js';

/**
 * Returns the same tools, with the same types, guarded by the rig's gate. Each tool gets the policy
 * under its key, and its calls are traced, recorded and replayed with the current run.
 *
 * - A refusal, an exception or a timeout becomes a `tool-error` that holds a `ToolCallError`, whose
 *   `cause` is what the tool threw.
 * - A repeated `once` call returns the first result after a round trip through JSON. The model is
 *   told that it is a repeat.
 * - The gate sees a call that needs the SDK's approval only after it is approved.
 * - Input is checked against a `jsonSchema()` even without `validate`, if the schema compiles.
 * - An `async *execute` passes on its preliminary outputs, and its last one is stored. A plain
 *   function that returns an async iterable gives only its last value.
 * - No policy applies to a tool without `execute`, and a replay needs it in `allowTools`.
 * - The rig recognizes a guarded tool by its `providerOptions` object. Set those options before
 *   this call, and put middleware that deep-copies `params.tools` inside `rigModel`.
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
