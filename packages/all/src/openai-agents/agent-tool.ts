// What a gate has to know of the agent behind `agent.asTool()`: whether its calls go through the
// rig, and whether it has answered or only paused.

import { asyncVariable, hasAsyncContext } from '@agentrig/internal/async-context';
import {
  agentsBehind,
  inheritedModel,
  type ToolCallInput,
} from '@agentrig/providers/internal/openai-agents';
import type { Agent, FunctionTool } from '@openai/agents';
import type { Rig } from '../rig/rig.js';
import { isRigged } from './rig-model.js';

/** Of the innermost call of an agent's tool. */
const current = /* @__PURE__ */ asyncVariable<{ hasAnswered: boolean }>();
const watched = /* @__PURE__ */ new WeakSet<Agent>();

/** One call of an agent's tool. */
export class AgentCall {
  readonly #agents: readonly Agent[];
  readonly #call: ToolCallInput;

  /** `tool` is the very object that `asTool` gave. Its agent may have gained handoffs since. */
  constructor(tool: FunctionTool, call: ToolCallInput) {
    this.#agents = agentsBehind(tool);
    this.#call = call;
  }

  /** Whether every agent that may take part has a model behind the rig. */
  isBehind(rig: Rig): boolean {
    const models = this.#agents.map(({ model }) => model || inheritedModel(this.#call));
    return models.length > 0 && models.every((model) => isRigged(rig, model));
  }

  /** An agent that waits for an approval returns too: with no text, or what its extractor makes of that. */
  async run(invoke: () => Promise<unknown>): Promise<{ output: unknown; isPaused: boolean }> {
    for (const agent of this.#agents) watch(agent);
    const progress = { hasAnswered: false };
    const output = await current.setTo(progress)(invoke);
    const isWatched = this.#agents.length > 0 && hasAsyncContext();
    return { output, isPaused: isWatched ? !progress.hasAnswered : output === '' };
  }
}

function watch(agent: Agent): void {
  if (watched.has(agent)) return;
  watched.add(agent);
  function note(hasAnswered: boolean): void {
    const progress = current.get();
    if (progress) progress.hasAnswered = hasAnswered;
  }
  agent.on('agent_end', () => note(true));
  // The answer was that of an agent which this one has called as a tool.
  agent.on('agent_tool_end', () => note(false));
}
