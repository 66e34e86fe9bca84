import { gateMastraTool, gateMastraWorkflow } from '@agentrig/gate/internal/mastra';
import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import {
  descriptionCarryingGates,
  methodsReportingErrors,
  overriding,
  type Workflow,
} from '@agentrig/providers/internal/mastra';
import type { SubAgent, ToolsInput } from '@mastra/core/agent';
import type { AnyWorkflow } from '@mastra/core/workflows';
import { checkRig } from '../rig/check-options.js';
import type { Rig } from '../rig/rig.js';
import { watchForSpentBudget } from '../rig/run.js';
import { requireMastra } from './installed-mastra.js';
import { isRigged } from './rig-model.js';
import { activeRun } from './run-middleware.js';

type AgentTool = ToolsInput[string];

/** What `rigTools` returns if some tools are from `ai` 7. Those get a type that Mastra accepts. */
export type RiggedMastraTools<Tools> = {
  [Key in keyof Tools]: Tools[Key] extends AgentTool ? Tools[Key] : AgentTool;
};

/**
 * Returns the same tools, with the same types, guarded by the rig's gate. Each tool gets the policy
 * under its key, and its calls are traced, recorded and replayed with the current run. The tools
 * can come from `createTool`, an MCP client or the AI SDK.
 *
 * - If the input or the request context fails its schema, the tool does not run and its `once` key
 *   stays free. If the output fails its schema, the outcome of a `once` call is unknown.
 * - `suspend()` releases the `once` key, so suspend before the side effect.
 * - If a budget runs out inside a tool, the agent fails with that error.
 * - The model is told when a result is a repeat, unless that result is `null`.
 *
 * It also takes an agent's `workflows` and `agents`, which replays and durable runs require. Each
 * run of a workflow is one call of the tool `workflow-<key>`, and a workflow that can suspend is
 * refused. A sub-agent needs its own `rigModel` and `rigTools`.
 *
 * @example
 * new Agent({ id, name, instructions, model, tools: rigTools(rig, { refund }) });
 */
export function rigTools<
  Tools extends ToolsInput | Record<string, SubAgent> | Record<string, AnyWorkflow>,
  Context,
>(rig: Rig<Context>, tools: Tools): Tools;
/** Also takes tools from `ai` 7, which Mastra can run although its types reject them. */
export function rigTools<Tools, Context>(
  rig: Rig<Context>,
  tools: Tools & Record<string, AgentTool | Record<'inputSchema', unknown>>,
): RiggedMastraTools<Tools>;
export function rigTools(rig: Rig, tools: object): object {
  requireMastra();
  checkRig(rig);
  if (!isRecord(tools) || tools instanceof Map || tools instanceof Promise) {
    throw mustBe('tools', 'an object of Mastra or AI SDK tools by name', tools);
  }
  return Object.fromEntries(
    Object.entries(tools).map(([key, tool]) => [key, behindRig(rig, tool, key)]),
  );
}

function behindRig(rig: Rig, tool: unknown, key: string): object {
  if (!isRecord(tool)) throw mustBe(`tools.${key}`, 'a tool, a workflow or an agent', tool);
  if (isSubAgent(tool)) return checkedSubAgent(rig, tool, key);
  if (isWorkflow(tool)) {
    const guarded = gateMastraWorkflow(rig.gate, tool, key);
    rig.declareTools([`workflow-${key}`]);
    return guarded;
  }
  // A tool with no `execute` runs out of the rig's reach, so a policy for it stays unmatched.
  if (tool.execute) rig.declareTools([key]);
  return gateMastraTool(rig.gate, tool, key);
}

/**
 * Delegating has no effect of its own, and each of the sub-agent's calls is part of the run, so a
 * replay or a resumed run may delegate again. Its model's calls show whether its tools are guarded.
 */
function checkedSubAgent(rig: Rig, agent: SubAgent, key: string): SubAgent {
  if (!isRigged(rig, readProperty(agent, 'model'))) {
    throw invalidArgument(
      `The model of agent '${key}' is not behind this rig. Give that agent a model from rigModel, or call it from a guarded tool.`,
    );
  }
  const getDescription = (): object =>
    descriptionCarryingGates(String(agent.getDescription() || `Agent: ${key}`), [rig.gate]);
  const begin = () => watchForSpentBudget(activeRun(rig), `agent-${key}`);
  return overriding(agent, { getDescription, ...methodsReportingErrors(agent, begin) });
}

function isSubAgent(value: object): value is SubAgent {
  return 'getDescription' in value && 'generate' in value;
}

function isWorkflow(value: object): value is Workflow {
  return 'createRun' in value;
}
