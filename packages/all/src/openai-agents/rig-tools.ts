import { includesGate } from '@agentrig/gate/internal';
import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { passesThroughMark } from '@agentrig/internal/offered-tool';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  isAgentTool,
  isMcpTool,
  requireAgentsSdk,
  wrapBuiltInTool,
} from '@agentrig/providers/internal/openai-agents';
import { ToolCallError } from '@agentrig/tools';
import type { FunctionTool, Tool } from '@openai/agents';
import { checkRig } from '../rig/check-options.js';
import type { Rig } from '../rig/rig.js';
import { RIG_PARTS } from '../rig/rig-parts.js';
import { guardedFields } from './function-tool.js';

const PASSES_THROUGH = /* @__PURE__ */ passesThroughMark('openai-agents');

const TOOL_TYPES: readonly unknown[] = [
  'function',
  'shell',
  'apply_patch',
  'computer',
  'hosted_tool',
];

/** What each agent's tool was before it was guarded in place. */
const agentTools = /* @__PURE__ */ new WeakMap<object, FunctionTool>();

/**
 * Returns the same tools, with the same types, guarded by the rig's gate. Each tool gets the policy
 * under its name, and its calls are traced, recorded and replayed with the current run.
 *
 * - A tool that throws counts as failed. The model reads the text from its `errorFunction`, or else
 *   the error's message, unless the gate has `maskError`. `errorFunction: null` ends the run.
 * - The tool from `agent.asTool()` is changed in place, and other tools are copied. A replay serves
 *   it as one call. A durable run can resume inside it if its agents use `rigModel`. Inside such an
 *   agent, use the gate's `needsApproval`, because the SDK's own pause cannot be replayed.
 * - Each command, patch or action of a shell, patch or computer tool is one call. Such a tool needs
 *   a `once` policy, or it runs again each time that a saved approval is resumed.
 * - Hosted tools are returned unchanged, because OpenAI runs them.
 * - A handoff is not a tool call. `onHandoff` runs again in a replay or a resumed run, so put its
 *   side effects in `run.step`.
 *
 * @example
 * new Agent({ name: 'Support', model: rigModel(rig, 'gpt-5'), tools: rigTools(rig, [refund]) });
 */
export function rigTools<Given extends Pick<Tool, 'type' | 'name'>, Context>(
  rig: Rig<Context>,
  tools: readonly Given[],
): Given[];
export function rigTools(rig: Rig, tools: readonly Tool[]): Tool[] {
  checkRig(rig);
  requireAgentsSdk();
  if (!Array.isArray(tools)) throw mustBe('tools', 'an array of OpenAI Agents tools', tools);
  const gaps = RIG_PARTS.readFrom(rig)?.gaps;
  for (const [index, tool] of (tools as readonly Tool[]).entries()) {
    if (!TOOL_TYPES.includes(readProperty(tool, 'type'))) {
      throw mustBe(`tools[${index}]`, 'an OpenAI Agents tool, such as tool() gives', tool);
    }
    if (isMcpTool(tool) && !PASSES_THROUGH.readFrom(tool) && gaps?.hasOncePolicy(tool.name)) {
      gaps.report({ reason: 'errors_hidden', toolName: tool.name });
    }
  }
  return guardTools(rig, tools);
}

export function guardTools(rig: Rig, tools: readonly Tool[]): Tool[] {
  return tools.map((tool) => {
    const gates = PASSES_THROUGH.readFrom(tool);
    if (gates && includesGate(gates, rig.gate)) return tool;
    const unguarded = gates ? agentTools.get(tool) : tool;
    if (!unguarded) {
      throw invalidArgument(
        `Tool '${tool.name}' is already behind another rig. Pass the tool as it was before.`,
      );
    }
    const fields = fieldsFor(rig, unguarded, tool);
    if (!fields) return tool;
    rig.declareTools([tool.name]);
    const marked = { ...fields, ...PASSES_THROUGH.with([rig.gate]) };
    if (gates || tool.type !== 'function' || !isAgentTool(tool)) return { ...unguarded, ...marked };
    agentTools.set(tool, { ...tool });
    return Object.assign(tool, marked);
  }) as Tool[];
}

/** What differs in a guarded `tool`, or nothing if the provider runs it. `given` may be guarded already. */
function fieldsFor(rig: Rig, tool: Tool, given: Tool): object | undefined {
  if (tool.type === 'hosted_tool') return undefined;
  if (tool.type === 'function') return guardedFields(rig, { ...tool }, given as FunctionTool);
  const { name } = tool;
  const gaps = RIG_PARTS.readFrom(rig)?.gaps;
  // Each action is followed by a screenshot, and to scroll or wait again is no loop.
  const maxRepeats = tool.type === 'computer' ? 0 : undefined;
  return wrapBuiltInTool(tool, {
    async around(args, execute) {
      const result = await rig.gate.guard({ name, maxRepeats, execute }, { arguments: args });
      if (!result.success) throw new ToolCallError(name, result);
      return result.data;
    },
    // Such a tool is not told which call it serves, so only a business key can tell a repeat.
    onPause() {
      if (!gaps?.hasOncePolicy(name))
        gaps?.report({ reason: 'approval_may_repeat', toolName: name });
    },
  });
}
