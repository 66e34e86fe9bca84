import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import type { CallRepair } from '@agentrig/internal/model-repair';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type CallerOptions,
  checkCallerOptions,
  handOnTool,
  type PlainMiddleware,
  refuseUncalled,
  type SameTools,
  type ToolList,
  watchStarts,
  withInvoke,
  withLateResult,
  wrappingMiddleware,
  wrapTools,
} from '@agentrig/providers/internal/langchain';
import type { ToolInvocation } from '@agentrig/tools';
import { repairArguments, toolMarks } from '@agentrig/tools/internal';
import type { ToolMessage } from '@langchain/core/messages';
import { Runnable, type RunnableConfig } from '@langchain/core/runnables';
import { SEND_EVENT } from '../gate-events.js';
import { GATED_CALL } from '../gated-call.js';
import { isUsableSchema } from '../is-usable-schema.js';
import { DECLARE_TOOLS } from '../policy-names.js';
import { includesGate } from '../same-gate.js';
import type { ToolGuard } from '../tool-guard.js';
import type { GuardedTool } from '../tool-policies.js';
import { guardCall } from './guard-call.js';

const MARKS = /* @__PURE__ */ toolMarks('langchain');

/** As many requests as output repair makes by default. */
const MAX_ATTEMPTS = 3;

/**
 * Returns the same tools, with the same types, guarded by the gate's policies for their names. A
 * refusal or a failure reaches the model as an error message, and the run continues.
 *
 * `options` is `{ scope, tenant, context }`, or a function that reads them from each call's config.
 * The scope defaults to the graph's `thread_id`, and the context to the graph's.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * const toolNode = new ToolNode(gateTools(gate, [refund, lookUpOrder]));
 */
export function gateTools<const Tools extends ToolList, Context = unknown>(
  gate: ToolGuard<Context>,
  tools: Tools,
  options: CallerOptions<NoInfer<Context>> = {},
): SameTools<Tools> {
  checkGate('gateTools', gate, options);
  return wrapTools(tools, (tool) => {
    watchStarts(tool, gate);
    declareTools(gate, [tool]);
    return gateTool(gate, tool, options);
  });
}

/**
 * Middleware for `createAgent` that guards every tool, with the options of `gateTools`. It repairs
 * malformed arguments if their meaning is unambiguous. A call that is cut off or ambiguous goes
 * back to the model, and never runs.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * createAgent({ model, tools, middleware: [gateMiddleware(gate)] });
 */
export function gateMiddleware<Context = unknown>(
  gate: ToolGuard<Context>,
  options: CallerOptions<NoInfer<Context>> = {},
): PlainMiddleware {
  checkGate('gateMiddleware', gate, options);
  // A rig looks for tools that bypass its gate, and has to learn that this agent has none.
  const onGuardedTools = KNOWS_CALLER.readFrom(gate) ? () => {} : undefined;
  const repairing = wrappingMiddleware('AgentrigGate', {
    callRepair: callRepairFor(gate),
    onGuardedTools,
  });
  return {
    ...repairing,
    wrapModelCall(request, handler) {
      declareTools(gate, request.tools);
      return (repairing.wrapModelCall ?? handler)(request, handler);
    },
    async wrapToolCall(request, handler) {
      const { tool, toolCall, state, runtime } = request;
      // Handing on a guarded tool keeps the gate inside later middleware, such as a retry.
      if (tool) return handOnTool(request, gateTool(gate, tool, options), handler);
      // The name is unknown, or later middleware supplies the tool.
      const input = { ...toolCall, type: 'tool_call' };
      const call = {
        name: toolCall.name,
        input,
        config: { ...runtime, state },
        run: async () => handler(request),
      };
      // A call with an id is answered with a message, or with what the handler gave.
      return (await guardCall(gate, call, options)) as ToolMessage;
    },
  };
}
gateMiddleware.wrapModelCall = refuseUncalled('gateMiddleware');

function declareTools(gate: object, tools: readonly object[]): void {
  DECLARE_TOOLS.readFrom(gate)?.(
    tools.flatMap((tool) => (Runnable.isRunnable(tool) ? tool.getName() : [])),
  );
}

function callRepairFor(gate: object): CallRepair {
  return {
    maxAttempts: MAX_ATTEMPTS,
    repairArguments(toolName, text) {
      const repaired = repairArguments(text);
      if (!repaired) return undefined;
      const { value, repairs } = repaired;
      SEND_EVENT.readFrom(gate)?.({ type: 'gate.arguments_repaired', toolName, repairs });
      return value;
    },
  };
}

function checkGate<Context>(
  owner: string,
  gate: ToolGuard<Context>,
  options: CallerOptions<Context>,
): void {
  if (typeof readProperty(gate, 'guard') !== 'function')
    throw mustBe('gate', 'an AgenticGate', gate);
  checkCallerOptions(owner, options);
}

function gateTool<Tool extends object, Context>(
  gate: ToolGuard<Context>,
  tool: Tool,
  options: CallerOptions<Context>,
): Tool {
  const gates = MARKS.passesThrough.readFrom(tool) ?? [];
  if (!Runnable.isRunnable(tool)) return tool;
  const name = tool.getName();
  if (includesGate(gates, gate)) {
    if (typeof options !== 'function' && Object.keys(options).length === 0) return tool;
    throw invalidArgument(
      `Tool '${name}' already goes through this gate, so these options would not apply. Pass the tool as it was before.`,
    );
  }
  const isAnswer = readProperty(tool, 'returnDirect') === true;
  const invoke = (input: unknown, config: RunnableConfig): Promise<unknown> => {
    const run = (call: ToolInvocation<Context>, own: RunnableConfig): Promise<unknown> =>
      invokeTool(tool, input, own, call);
    return guardCall(gate, { name, isAnswer, ...schemaOf(tool), input, config, run }, options);
  };
  return withInvoke(tool, invoke, MARKS.passesThrough.with([...gates, gate]));
}

/** The tool gets the arguments as they came, since it applies its schema's transforms itself. */
async function invokeTool<Context>(
  tool: Runnable,
  input: unknown,
  config: RunnableConfig,
  call: ToolInvocation<Context>,
): Promise<unknown> {
  const { signal, idempotencyKey } = call;
  const configurable = {
    ...config.configurable,
    idempotencyKey,
    ...MARKS.invocation.with(call),
    ...GATED_CALL.with(call),
  };
  const target = signal && idempotencyKey !== undefined ? withLateResult(tool, signal) : tool;
  try {
    return await target.invoke(input, { ...config, configurable, signal });
  } catch (error) {
    // On an abort LangChain may reject while the function runs on. That is not the tool's outcome,
    // and must not reach `isHarmless`. The gate has stopped waiting by now.
    if (signal?.aborted) return new Promise(() => {});
    throw error;
  }
}

/**
 * What the gate checks a call against before any policy sees it. LangChain's own check comes too
 * late for `once`, names no field, and is skipped for Standard Schemas other than Zod's.
 */
function schemaOf(tool: object): Pick<GuardedTool, 'schema' | 'align' | 'regExp'> {
  const { schema, align, regExp }: Partial<GuardedTool> = MARKS.madeFrom.readFrom(tool) ?? tool;
  return schema && isUsableSchema(schema) ? { schema, align, regExp } : {};
}
