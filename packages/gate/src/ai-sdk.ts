import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import { ON_TOOL_START } from '@agentrig/internal/offered-tool';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  asCaller,
  CallSet,
  checkCallOptions,
  executeAround,
  fieldCarryingGates,
  onAddedExecute,
  passRunStops,
  requireAiSdk,
  wrapTools,
} from '@agentrig/providers/internal/ai-sdk';
import {
  isAgentCall,
  isBareOutput,
  isCreatedTool,
  type MastraTool,
} from '@agentrig/providers/internal/mastra';
import {
  type CallOptions,
  type CallOptionsParameter,
  ToolCallError,
  type ToolInvocation,
  toolResultText,
} from '@agentrig/tools';
import { runTool, toolMarks } from '@agentrig/tools/internal';
import type { Schema, Tool, ToolSet } from 'ai';
import { rememberingInput, sentAs } from './ai-sdk-input.js';
import { GATED_CALL } from './gated-call.js';
import { isUsableSchema } from './is-usable-schema.js';
import { guardedForMastra } from './mastra/guard-tool.js';
import { rememberingStandardInput } from './mastra/sent-input.js';
import { DECLARE_TOOLS } from './policy-names.js';
import { includesGate } from './same-gate.js';
import type { ToolGuard } from './tool-guard.js';
import { type GuardedTool, SENT_ARGUMENTS } from './tool-policies.js';

const MARKS = /* @__PURE__ */ toolMarks('ai-sdk');

/**
 * Returns the same tools, with the same types, guarded by the gate's policies for their names. A
 * refusal or a failure becomes a `tool-error` that holds a `ToolCallError`. The model is told, and
 * the run continues.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * await generateText({ model, tools: gateTools(gate, { refund }, { scope: 'ticket-42' }), prompt });
 */
export function gateTools<Tools extends ToolSet, Context>(
  gate: ToolGuard<Context>,
  tools: Tools,
  ...options: CallOptionsParameter<NoInfer<Context>>
): Tools;
export function gateTools(
  gate: ToolGuard<unknown>,
  tools: ToolSet,
  options: CallOptions = {},
): ToolSet {
  if (typeof readProperty(gate, 'guard') !== 'function')
    throw mustBe('gate', 'an AgenticGate', gate);
  checkCallOptions('gateTools', options);
  // Only a rig asks which gates an offered tool passes through, and only a rig has runs that stop.
  const isRig = KNOWS_CALLER.readFrom(gate);
  const wrapped = wrapTools(tools, (tool, name) => {
    const gates = MARKS.passesThrough.readFrom(tool) ?? [];
    const shown = isRig ? fieldCarryingGates(tool, tool.execute ? [...gates, gate] : []) : {};
    if (!tool.execute) {
      const inputSchema = checkingSchema(tool, name) ?? tool.inputSchema;
      return { ...shown, inputSchema, ...(isRig && watchingCopies(gate, tool, name)) };
    }
    if (!includesGate(gates, gate)) {
      return {
        ...guardedForEither(gate, tool, name, options),
        ...shown,
        inputSchema: isCreatedTool(tool)
          ? rememberingStandardInput(tool.inputSchema)
          : rememberingInput(tool.inputSchema),
        ...MARKS.passesThrough.with([...gates, gate]),
      };
    }
    if (Object.keys(options).length === 0) return shown;
    throw invalidArgument(
      `Tool '${name}' already goes through this gate, so these options would not apply. Pass the tool as it was before.`,
    );
  });
  DECLARE_TOOLS.readFrom(gate)?.(Object.keys(wrapped));
  if (isRig) for (const tool of Object.values(wrapped)) passRunStops(tool);
  return wrapped;
}

/** A copy of a tool that has no `execute` may be given one, and then only looks as if it never ran. */
function watchingCopies(gate: object, tool: Tool, name: string): Pick<Tool, 'onInputAvailable'> {
  return onAddedExecute(tool, (copy) => {
    if (includesGate(MARKS.passesThrough.readFrom(copy) ?? [], gate)) return;
    ON_TOOL_START.readFrom(gate)?.({ name, isModelCall: true });
  });
}

/** Mastra takes the same tools, but tells them other things of a call and of its result. */
function guardedForEither(
  gate: ToolGuard<unknown>,
  tool: Tool,
  name: string,
  options: CallOptions,
): Pick<MastraTool, 'execute' | 'onOutput' | 'toModelOutput'> {
  const sdk = guarded(gate, tool, name, options) as MastraTool;
  const mastra = guardedForMastra(gate, tool as MastraTool, name, options);
  return {
    execute: (input, given) =>
      (isCreatedTool(tool) || isAgentCall(given) ? mastra : sdk).execute?.(input, given),
    onOutput: mastra.onOutput,
    toModelOutput(given) {
      return (isBareOutput(this, given) ? mastra : sdk).toModelOutput?.call(this, given);
    },
  };
}

function guarded(
  gate: ToolGuard<unknown>,
  tool: Tool,
  name: string,
  options: CallOptions,
): Pick<Tool, 'execute' | 'toModelOutput'> {
  const repeats = new CallSet();
  const execute = executeAround(tool, async (input, given, run) => {
    function runAllowed(args: unknown, call: ToolInvocation): Promise<unknown> {
      const passed = {
        ...given,
        abortSignal: call.signal,
        ...MARKS.invocation.with(call),
        ...GATED_CALL.with(call),
      };
      // One of our own tools applies its schema's transforms itself.
      return run(MARKS.madeFrom.readFrom(tool) ? input : args, passed);
    }
    const inputCheck = await inputCheckOf(tool);
    const result = await asCaller(options, given, (caller) =>
      gate.guard(
        { name, ...inputCheck, execute: runAllowed, ...SENT_ARGUMENTS.with(sentAs(input)) },
        { id: given.toolCallId, arguments: input },
        { context: undefined, ...caller },
      ),
    );
    if (!result.success) throw new ToolCallError(name, result);
    if (result.repeated) repeats.add(input);
    return result.data;
  });
  return { execute, toModelOutput: modelOutput(tool, repeats, gate.maxResultChars) };
}

type InputCheck = Pick<GuardedTool, 'schema' | 'align' | 'regExp'>;

/** What the SDK has not checked: it applies a schema's own `validate`, and `jsonSchema()` has none. */
async function inputCheckOf(tool: Tool): Promise<InputCheck> {
  const ours = MARKS.madeFrom.readFrom(tool);
  if (ours) return { schema: ours.schema, align: ours.align, regExp: ours.regExp };
  const described = requireAiSdk().asSchema(tool.inputSchema);
  const schema = described.validate ? undefined : await described.jsonSchema;
  return schema && isUsableSchema(schema) ? { schema } : {};
}

/** For a tool with no `execute`, whose calls the gate never sees: a schema that checks itself. */
function checkingSchema(tool: Tool, name: string): Schema | undefined {
  const { asSchema, jsonSchema } = requireAiSdk();
  const described = asSchema(tool.inputSchema);
  if (described.validate || tool.type === 'provider') return undefined;
  return jsonSchema(() => described.jsonSchema, {
    async validate(value) {
      const echo = { name, ...(await inputCheckOf(tool)), execute: (args: unknown) => args };
      const result = await runTool(
        echo,
        { arguments: value },
        { toolName: name, context: undefined },
      );
      if (result.success) return { success: true, value: result.data };
      return { success: false, error: new Error(result.error) };
    },
  });
}

type ToModelOutput = NonNullable<Tool['toModelOutput']>;

/**
 * What the model is shown of a result: what the SDK would show, unless it has to be told of a repeat
 * or a cut. Saying so here leaves the output that the application sees in the tool's own type.
 */
function modelOutput(tool: Tool, repeats: CallSet, maxChars: number | undefined): ToModelOutput {
  return async (result) => {
    const shown = await (tool.toModelOutput?.(result) ?? byDefault(result.output));
    const repeated = repeats.has(result.input) || undefined;
    if (shown.type !== 'text' && shown.type !== 'json') return shown;
    const isTooLong = maxChars !== undefined && JSON.stringify(shown.value).length > maxChars;
    if (!repeated && !isTooLong) return shown;
    const value = toolResultText({ success: true, data: shown.value, repeated }, maxChars);
    return { ...shown, type: 'text', value };
  };
}

function byDefault(output: unknown): ReturnType<ToModelOutput> {
  if (typeof output === 'string') return { type: 'text', value: output };
  return { type: 'json', value: JSON.parse(JSON.stringify(output) ?? 'null') };
}
