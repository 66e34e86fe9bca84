// One call of a tool that Mastra runs, through a gate.

import { findInCauses } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { defineMark } from '@agentrig/internal/mark';
import { RESUMED_WITH } from '@agentrig/internal/resumed-with';
import { isRunStop } from '@agentrig/internal/run-stop';
import { withAnySignal } from '@agentrig/internal/signals';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import {
  callIn,
  executeWith,
  failedCheckIn,
  fieldsWithSuspend,
  isAgentCall,
  isCreatedTool,
  type MastraTool,
  type ToolContext,
} from '@agentrig/providers/internal/mastra';
import {
  type CallOptions,
  ToolCallError,
  type ToolInvocation,
  type ToolResult,
} from '@agentrig/tools';
import { MastraResults, type OutputHooks, toolMarks } from '@agentrig/tools/internal';
import { GATED_CALL } from '../gated-call.js';
import type { ToolGuard } from '../tool-guard.js';
import { SENT_ARGUMENTS } from '../tool-policies.js';
import { sentAs } from './sent-input.js';

const MARKS = /* @__PURE__ */ toolMarks('ai-sdk');

/** How a call ended without a result. A recording keeps this, so it is plain data. */
type Interruption =
  | { readonly type: 'suspended'; readonly payload: unknown; readonly options: unknown }
  | { readonly type: 'rejected'; readonly output: unknown };

/**
 * Carries an interruption past the gate as control flow, like an interrupt of LangGraph's: nothing is
 * stored or counted, and a `once` key is free for the call that resumes.
 */
class ToolInterruption extends Error {
  override readonly name = 'ToolInterruption';
  readonly is_bubble_up = true;
  /** A journal serves it again, since the call that resumes is another call. */
  readonly isKept = true;

  constructor(readonly interruption: Interruption) {
    super(`The tool call was ${interruption.type}.`);
  }
}

/**
 * An agent makes a result of whatever `execute` throws, and saves that in its memory. A throw from
 * `toModelOutput` fails the agent instead, so an output carries there what is no outcome of the tool:
 * the stop of a durable run, or a spent budget.
 */
const STOP = /* @__PURE__ */ defineMark<unknown>('gate.mastra-stop');

/** The members that put a tool behind a gate. */
interface Guarded extends Required<OutputHooks> {
  execute(input: unknown, context?: ToolContext): Promise<unknown>;
}

export function guardedForMastra(
  gate: ToolGuard<unknown>,
  tool: MastraTool,
  name: string,
  options: CallOptions = {},
): Guarded {
  const isCheckedLater = !isCreatedTool(tool) && tool.outputSchema !== undefined;
  const results = new MastraResults(tool, gate.maxResultChars);
  // Mastra checks a tool of ours against its JSON Schema only, which may say less than its own.
  const ours = MARKS.madeFrom.readFrom(tool);
  const ownChecks = ours && { schema: ours.schema, align: ours.align, regExp: ours.regExp };
  return {
    onOutput(call) {
      return results.onOutput(call, this);
    },
    async toModelOutput(output) {
      throwIfStop(output);
      return results.shown(output, this);
    },
    async execute(input, context = {}) {
      function stopWith(error: unknown): object {
        if (!isAgentCall(context) || isCheckedLater) throw error;
        return { error: describeThrown(error), ...STOP.with(error) };
      }
      const call = new MastraCall(tool, context);
      const guarded = {
        name,
        ...ownChecks,
        execute: (_args: unknown, invocation: ToolInvocation) => call.run(input, invocation),
        ...SENT_ARGUMENTS.with(sentAs(input)),
      };
      const { toolCallId: id, resumeData } = callIn(context);
      const end = isAgentCall(context) ? results.begin(id) : undefined;
      let result: ToolResult;
      try {
        result = await withAnySignal(options.signal, context.abortSignal, (signal) =>
          gate.guard(
            guarded,
            { id, arguments: input },
            { context: undefined, ...options, signal, ...RESUMED_WITH.with(resumeData) },
          ),
        );
      } catch (thrown) {
        if (isRunStop(thrown)) return stopWith(thrown);
        return call.endWith(thrown);
      }
      if (result.success) {
        end?.(result);
        return result.data;
      }
      const spent = findInCauses(result.cause, 'AGENTRIG_BUDGET_EXCEEDED');
      if (spent) return stopWith(spent);
      throw new ToolCallError(name, result);
    },
  };
}

/** The tool's side of one call. */
class MastraCall {
  readonly #tool: MastraTool;
  readonly #context: ToolContext;
  /** A copy from when the call came in, since another gate around this one only lends its fields. */
  readonly #given: ToolContext;
  /** How the tool ended, if it ran here and was interrupted. Mastra expects to see just that. */
  #ending: Promise<unknown> | undefined;

  constructor(tool: MastraTool, context: ToolContext) {
    this.#tool = tool;
    this.#context = context;
    this.#given = { ...context };
  }

  async run(input: unknown, invocation: ToolInvocation): Promise<unknown> {
    let suspension: Interruption | undefined;
    const fields = {
      ...fieldsWithSuspend(this.#given, (payload, options) => {
        suspension = { type: 'suspended', payload, options };
        return callIn(this.#given).suspend?.(payload, options);
      }),
      abortSignal: invocation.signal,
      ...GATED_CALL.with(invocation),
      ...MARKS.invocation.with(invocation),
    };
    const ending = (async () => executeWith(this.#tool, input, this.#context, fields))();
    // `suspend` throws while Mastra runs a tool ahead of its stream's end, and otherwise returns.
    await ending.catch(() => {});
    if (suspension) throw this.#interrupted(suspension, ending);
    const output = await ending;
    throwIfStop(output);
    const failed = failedCheckIn(output);
    if (!failed) return output;
    if (failed.hasRun) throw new Error(failed.message);
    throw this.#interrupted({ type: 'rejected', output }, ending);
  }

  /** Ends the call after the gate has thrown. An interruption from a recording is acted out. */
  async endWith(thrown: unknown): Promise<unknown> {
    const interruption = readProperty(thrown, 'interruption') as Interruption | undefined;
    if (!interruption || !isControlFlow(thrown)) throw thrown;
    if (this.#ending) return this.#ending;
    if (interruption.type === 'rejected') return interruption.output;
    await callIn(this.#given).suspend?.(interruption.payload, interruption.options);
    return undefined;
  }

  #interrupted(interruption: Interruption, ending: Promise<unknown>): ToolInterruption {
    this.#ending = ending;
    return new ToolInterruption(interruption);
  }
}

function throwIfStop(output: unknown): void {
  const stop = STOP.readFrom(output);
  if (stop) throw stop;
}
