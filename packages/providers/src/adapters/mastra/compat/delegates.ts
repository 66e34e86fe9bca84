// Mastra makes a tool of each sub-agent and workflow, out of our reach. Only the description gets
// from that agent or workflow to the model's call, and it does so as the same value. So a description
// that is an object can say which gates stand behind the tool. Tested on @mastra/core 1.85.0.

import type { Params } from '../../ai-sdk/types.js';
import { carryingGates } from '../../carried-gates.js';

type OfferedSpec = NonNullable<Params['tools']>[number];

const GATES = /* @__PURE__ */ Symbol.for('agentrig.mastra.delegate-gates.v1');

const WORKING_MEMORY_TOOLS = ['updateWorkingMemory', 'setWorkingMemory'];

interface Description {
  readonly [GATES]?: readonly object[];
}

/** Reads as `text`, in JSON too. */
export function descriptionCarryingGates(text: string, gates: readonly object[]): object {
  return { [GATES]: gates, toString: () => text, toJSON: () => text };
}

/** The gates that a sub-agent's or a workflow's description names. */
export function gatesInDescription(description: unknown): readonly object[] | undefined {
  return (description as Description | undefined)?.[GATES];
}

/** A tool with plain text for a description, and its gates where the AI SDK adapter looks. */
export function withDelegateGates(tool: OfferedSpec, gate: object): OfferedSpec {
  if (tool.type !== 'function') return tool;
  // These write only to the agent's memory, as saving a message does, so they pass for guarded.
  const gates = WORKING_MEMORY_TOOLS.includes(tool.name)
    ? [gate]
    : gatesInDescription(tool.description);
  if (!gates) return tool;
  const inputSchema = carryingGates(tool.inputSchema, gates);
  return { ...tool, description: String(tool.description), inputSchema };
}

/** The methods by which Mastra runs a sub-agent. */
const RUN_METHODS = ['generate', 'resumeGenerate', 'stream', 'resumeStream'] as const;

/** A stream has its `error` once its `finishReason` has settled. */
interface AgentOutput {
  readonly finishReason?: unknown;
  readonly error?: unknown;
}

type Runnable = Partial<Record<(typeof RUN_METHODS)[number], (...args: never[]) => unknown>>;

/** A sub-agent's methods, which call `begin` for each run and tell what that gives of the run's error. */
export function methodsReportingErrors(
  agent: Runnable,
  begin: () => (error: unknown) => void,
): Runnable {
  const methods = RUN_METHODS.filter((name) => agent[name]).map((name) => {
    function run(...args: never[]): unknown {
      const onError = begin();
      const running = agent[name]?.(...args) as Promise<AgentOutput>;
      running
        .then(async (output) => {
          await Promise.allSettled([output.finishReason]);
          onError(output.error);
        })
        .catch(onError);
      return running;
    }
    return [name, run];
  });
  return Object.fromEntries(methods);
}
