import { invalidArgument } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import {
  canSuspend,
  descriptionCarryingGates,
  gatesInDescription,
  type Workflow,
  type WorkflowEnding,
  workflowAround,
} from '@agentrig/providers/internal/mastra';
import { ToolCallError, type ToolInvocation } from '@agentrig/tools';
import { noticeOf } from '@agentrig/tools/internal';
import { includesGate } from '../same-gate.js';
import type { ToolGuard } from '../tool-guard.js';

/**
 * A workflow for an agent's `workflows`, each run of which is one call of the tool `workflow-<key>`.
 * One that suspends is refused: its first steps have had their effects by then, so neither a stored
 * result nor a free `once` key would be true.
 */
export function gateMastraWorkflow(
  gate: ToolGuard<unknown>,
  workflow: Workflow,
  key: string,
): object {
  const gates = gatesInDescription(workflow.description) ?? [];
  if (includesGate(gates, gate)) return workflow;
  if (canSuspend(workflow)) {
    throw invalidArgument(
      `Workflow '${key}' can suspend, so it cannot be guarded as one call. Guard the tools that its steps use, or ask for approval before it starts.`,
    );
  }
  const name = `workflow-${key}`;
  const text = String(workflow.description || `Workflow: ${key}`);
  const description = descriptionCarryingGates(text, [...gates, gate]);
  return workflowAround(workflow, description, async ({ inputData, initialState }, start) => {
    const execute = async (_args: unknown, { signal }: ToolInvocation): Promise<unknown> =>
      resultOf(await start(signal));
    const args = initialState === undefined ? { inputData } : { inputData, initialState };
    const result = await gate.guard({ name, execute }, { arguments: args }, { context: undefined });
    if (!result.success) return { status: 'failed', error: new ToolCallError(name, result) };
    const notice = noticeOf(result, gate.maxResultChars);
    return { status: 'success', result: notice === undefined ? result.data : JSON.parse(notice) };
  });
}

function resultOf({ status, result, error }: WorkflowEnding): unknown {
  if (status === 'success') return result;
  if (!error) throw new Error(`The workflow ended with the status '${status}'.`);
  // Mastra keeps a step's error as plain data.
  throw error instanceof Error
    ? error
    : Object.assign(new Error(describeThrown(error)), isRecord(error) && error);
}
