import { describeThrown } from '@agentrig/internal/describe-thrown';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import type { ToolSpecs } from '@agentrig/providers';
import {
  asCaller,
  CallSet,
  carryingGates,
  checkCallOptions,
  passRunStops,
  requireAiSdk,
} from '@agentrig/providers/internal/ai-sdk';
import { isAgentCall, isBareOutput } from '@agentrig/providers/internal/mastra';
import type { Tool } from 'ai';
import type { CallOptions } from './call-options.js';
import { MastraResults, type OutputHooks } from './mastra-results.js';
import { sourceOf, type ToolsOrSource } from './source-of.js';
import { ToolCallError } from './tool-call-error.js';
import { toolMarks } from './tool-marks.js';
import type { ToolFailure } from './tool-result.js';
import { toolResultText } from './tool-result-text.js';
import type { ToolSource } from './tool-source.js';

const MARKS = /* @__PURE__ */ toolMarks('ai-sdk');

/**
 * Converts a list of tools, a `ToolRegistry` or a gate to AI SDK tools. Arguments are checked by
 * each tool's own schema. A failure is reported to the model, and appears as a `tool-error` part
 * that holds a `ToolCallError`.
 *
 * @example
 * await generateText({ model, tools: toAiSdkTools([weather, refund]), prompt });
 */
export function toAiSdkTools<Context = unknown>(
  tools: ToolsOrSource<Context>,
  options?: CallOptions<NoInfer<Context>>,
): Record<string, Tool<unknown, unknown>>;
export function toAiSdkTools(
  tools: ToolsOrSource<unknown>,
  options: CallOptions = {},
): Record<string, Tool<unknown, unknown>> {
  checkCallOptions('toAiSdkTools', options);
  const source = sourceOf(tools);
  const specs = source.specs('openai').map((spec) => spec.function);
  return Object.fromEntries(specs.map((spec) => [spec.name, pipelineTool(source, spec, options)]));
}

type Spec = ToolSpecs<'openai'>[number]['function'];

/** Shows the model a schema, and leaves checking it to the pipeline, which says what is wrong. */
function pipelineTool(
  source: ToolSource<unknown>,
  { name, description, parameters }: Spec,
  options: CallOptions,
): Tool<unknown, unknown> {
  const repeats = new CallSet();
  const onMastra = new MastraResults({}, source.maxResultChars);
  const tool: Tool<unknown, unknown> = {
    description,
    inputSchema: requireAiSdk().jsonSchema(carryingGates(parameters, [source])),
    async execute(input, given) {
      const gated = MARKS.invocation.readFrom(given);
      const { scope = gated?.scope, tenant = gated?.tenant, context = gated?.context } = options;
      const passed = {
        scope,
        tenant,
        context,
        toolName: name,
        idempotencyKey: gated?.idempotencyKey,
        uniqueKey: gated?.uniqueKey,
      };
      const toolCall = { name, id: given.toolCallId, arguments: input };
      const endOnMastra = isAgentCall(given) ? onMastra.begin(given.toolCallId) : undefined;
      const result = await asCaller(options, given, (caller) =>
        source.execute(toolCall, { ...caller, ...passed }),
      );
      if (!result.success) throw gated ? asThrown(result) : new ToolCallError(name, result);
      endOnMastra?.(result);
      if (result.repeated) repeats.add(input);
      return result.data;
    },
    toModelOutput(given) {
      if (isBareOutput(this, given)) return onMastra.text(given, this);
      const { input, output: data } = given;
      const repeated = repeats.has(input) || undefined;
      return {
        type: 'text',
        value: toolResultText({ success: true, data, repeated }, source.maxResultChars),
      };
    },
  };
  const hooks: OutputHooks = {
    onOutput(call) {
      return onMastra.onOutput(call, this);
    },
  };
  const madeFrom = source.tools?.find((one) => one.name === name);
  // Only a rig has runs that stop.
  if (KNOWS_CALLER.readFrom(source)) passRunStops(tool);
  return Object.assign(
    tool,
    hooks,
    MARKS.passesThrough.with([source]),
    madeFrom && MARKS.madeFrom.with(madeFrom),
  );
}

/** A gate's `isHarmless` needs what the tool threw, unless that was masked. */
function asThrown({ error, cause }: ToolFailure): unknown {
  return cause !== undefined && describeThrown(cause) === error
    ? cause
    : new Error(error, { cause });
}
