// Takes the calls of a function tool through a gate, and turns each result into the SDK's own.

import type { GuardedTool } from '@agentrig/gate';
import { GATED_CALL, UNKNOWN_NOTICE } from '@agentrig/gate/internal';
import { isRunStop } from '@agentrig/internal/run-stop';
import { isControlFlow, isRecord, readProperty } from '@agentrig/internal/unknown-values';
import {
  approvedCallKey,
  carryingGates,
  isAgentTool,
  requireAgentsSdk,
  spareOtherCalls,
  type ToolCallInput,
  ToolInvoker,
  withCallSignal,
} from '@agentrig/providers/internal/openai-agents';
import {
  ToolCallError,
  type ToolFailure,
  type ToolInvocation,
  type ToolResult,
  type ToolSuccess,
  toolResultText,
} from '@agentrig/tools';
import { noticeOf } from '@agentrig/tools/internal';
import type { FunctionTool } from '@openai/agents';
import type { Rig } from '../rig/rig.js';
import { RIG_PARTS } from '../rig/rig-parts.js';
import { AgentCall } from './agent-tool.js';
import { argumentsSchema } from './tool-arguments.js';

/** Control flow, so that nothing keeps a pause as the result of its call. */
class AgentInterruption extends Error {
  override readonly name = 'AgentInterruption';
  readonly is_bubble_up = true;

  /** `output` is what the tool gave, which the runner sets aside. */
  constructor(readonly output: unknown) {
    super('The agent waits for an approval.');
  }
}

/** The fields that put `tool` behind the rig's gate. */
export function guardedFields(rig: Rig, tool: FunctionTool, given: FunctionTool): object {
  const guarded = new GuardedFunction(rig, tool, given);
  const invoke: FunctionTool['invoke'] = (context, input, details = {}) =>
    guarded.invoke({ context, input, details });
  return {
    invoke,
    needsApproval: guarded.approvalPolicy(),
    parameters: carryingGates(tool.parameters, [rig.gate]),
    // The gate keeps the time instead, so that a wait for an approver or a store does not count.
    timeoutMs: undefined,
  };
}

class GuardedFunction {
  readonly #rig: Rig;
  readonly #tool: FunctionTool;
  readonly #invoker: ToolInvoker;
  readonly #schema: GuardedTool['schema'];
  /** The object that the application gave, by which the SDK knows the agent behind a tool. */
  readonly #given: FunctionTool;

  constructor(rig: Rig, tool: FunctionTool, given: FunctionTool) {
    this.#rig = rig;
    this.#given = given;
    this.#tool = tool;
    this.#invoker = new ToolInvoker(tool);
    this.#schema = argumentsSchema(tool, this.#invoker);
  }

  /** The runner does not know a guarded tool's parser, and would give its policy unchecked JSON. */
  approvalPolicy(): FunctionTool['needsApproval'] {
    const { needsApproval } = this.#tool;
    if (!this.#invoker.hasApprovalPolicy) return needsApproval;
    return async (context, args, callId) => {
      const parsed = await this.#invoker.parse(JSON.stringify(args));
      // The gate refuses the call, so nobody need be asked.
      return parsed.success && needsApproval(context, parsed.value as typeof args, callId);
    };
  }

  async invoke(call: ToolCallInput): Promise<unknown> {
    let result: ToolResult;
    try {
      result = await this.#throughGate(call);
    } catch (error) {
      if (isControlFlow(error) && readProperty(error, 'name') === 'AgentInterruption') {
        return readProperty(error, 'output');
      }
      if (isRunStop(error)) spareOtherCalls(call);
      throw error;
    }
    return result.success ? this.#outputOf(result) : this.#failureOf(result, call);
  }

  #throughGate(call: ToolCallInput): Promise<ToolResult> {
    const { name, timeoutMs } = this.#tool;
    const key = approvedCallKey(name, call);
    const guarded: GuardedTool = {
      name,
      schema: this.#schema,
      timeoutMs,
      // A saved approval can be resumed any number of times. A business key takes this one's place.
      once: key === undefined ? undefined : () => key,
      execute: (_args, invocation) => this.#run(call, invocation),
      ...(isAgentTool(this.#given) && this.#fieldsForAgent(call)),
    };
    const toolCall = { id: call.details.toolCall?.callId, arguments: parsedIfJson(call.input) };
    return withCallSignal(call, (signal) => this.#rig.gate.guard(guarded, toolCall, { signal }));
  }

  #fieldsForAgent(call: ToolCallInput): Pick<GuardedTool, 'idempotent' | 'execute'> {
    const agent = new AgentCall(this.#given, call);
    const isRigged = agent.isBehind(this.#rig);
    if (!isRigged) {
      const gaps = RIG_PARTS.readFrom(this.#rig)?.gaps;
      gaps?.report({ reason: 'agent_not_rigged', toolName: this.#tool.name });
    }
    return {
      // Then all that it does is a call of its own in the run, which a resumed run does not repeat.
      idempotent: isRigged,
      execute: async (_args, invocation) => {
        const { output, isPaused } = await agent.run(() => this.#run(call, invocation));
        if (isPaused) throw new AgentInterruption(output);
        return output;
      },
    };
  }

  #run(call: ToolCallInput, invocation: ToolInvocation): Promise<unknown> {
    // The runner passes some of the details in properties that a spread would drop.
    const details = Object.defineProperties({}, Object.getOwnPropertyDescriptors(call.details));
    Object.assign(details, { signal: invocation.signal }, GATED_CALL.with(invocation));
    return this.#invoker.run({ ...call, details });
  }

  /** The tool's own output, unless the model has to be told of a repeat or a cut. */
  #outputOf(result: ToolSuccess): unknown {
    const { data, repeated } = result;
    if (this.#tool.outputSchema) return data;
    if ([data].flat().some(isMedia)) return repeated ? withBytes(data) : data;
    return noticeOf(result, this.#rig.gate.maxResultChars) ?? data;
  }

  async #failureOf(failure: ToolFailure, call: ToolCallInput): Promise<unknown> {
    const isUnknown = failure.reason === 'outcome-unknown';
    const own = await this.#ownAnswerTo(failure, call);
    if (!own) return toolResultText(failure, this.#rig.gate.maxResultChars);
    // A model that took the call for failed would make it again.
    const mustBeTold = isUnknown && typeof own.output === 'string';
    return mustBeTold ? `${own.output} ${UNKNOWN_NOTICE}` : own.output;
  }

  /** What the tool's own options make of a failure, if they say anything about it. */
  async #ownAnswerTo(
    failure: ToolFailure,
    call: ToolCallInput,
  ): Promise<{ output: unknown } | undefined> {
    const { name: toolName, timeoutMs, timeoutBehavior, timeoutErrorFunction } = this.#tool;
    if (timeoutMs !== undefined && isTimeout(failure)) {
      const error = new (requireAgentsSdk().ToolTimeoutError)({ toolName, timeoutMs });
      if (timeoutBehavior === 'raise_exception') throw error;
      if (!timeoutErrorFunction) return undefined;
      return { output: await timeoutErrorFunction(call.context, error, call.details) };
    }
    if ('cause' in failure && ['execution', 'outcome-unknown'].includes(failure.reason)) {
      return this.#invoker.report(failure.cause, call);
    }
    // The model reads a policy's refusal in the gate's words, unless the output has to fit a schema.
    if (failure.reason !== 'validation' && !this.#tool.outputSchema) return undefined;
    return this.#invoker.report(new ToolCallError(toolName, failure), call);
  }
}

/** The timeout of a `once` tool leaves its outcome unknown. */
function isTimeout(failure: ToolFailure): boolean {
  if (failure.reason !== 'outcome-unknown') return failure.reason === 'timeout';
  return !('cause' in failure) && failure.error.includes('timed out');
}

function isMedia(output: unknown): boolean {
  const type = readProperty(output, 'type');
  return type === 'image' || type === 'file';
}

/** A repeat's result has been through JSON, which writes bytes as a list of numbers. */
function withBytes(output: unknown): unknown {
  if (Array.isArray(output)) return output.map(withBytes);
  if (!isRecord(output) || !isMedia(output)) return output;
  const key = String(output.type);
  const media = output[key];
  if (!isRecord(media) || !Array.isArray(media.data)) return output;
  return { ...output, [key]: { ...media, data: Uint8Array.from(media.data) } };
}

function parsedIfJson(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}
