// Tells a guarded tool from another of the same name, among those that were bound to a model.

import { type OfferedTool, passesThroughMark } from '@agentrig/internal/offered-tool';
import { Runnable } from '@langchain/core/runnables';
import type { ChatPlan } from './chat-plan.js';
import { asksForAnswer, isHandoff } from './compat/tool-kinds.js';
import { watchersOf } from './compat/tool-start.js';

/** The bindings of `tools` and `gate` leave this on each tool that they make. */
const PASSES_THROUGH = /* @__PURE__ */ passesThroughMark('langchain');

const ANSWER_TOOL: OfferedTool = { gates: [], mayHaveOtherGates: true, isNeverRun: true };

/** Gives `undefined` for a plain definition, and for a tool that was bound before the wrapping. */
export function offeredTool({ bound, agent }: ChatPlan, name: string): OfferedTool | undefined {
  const tools: readonly unknown[] = Array.isArray(bound?.tools) ? bound.tools : [];
  const tool = tools.filter(Runnable.isRunnable).find((one) => one.getName() === name);
  if (!tool) return !agent && asksForAnswer(bound) ? ANSWER_TOOL : undefined;
  // An agent runs the very tools that it offers. A graph's tool node may hold a guarded copy.
  const gates = [...(PASSES_THROUGH.readFrom(tool) ?? []), ...(agent ? [] : watchersOf(tool))];
  return { gates, isNeverRun: isHandoff(tool) };
}
