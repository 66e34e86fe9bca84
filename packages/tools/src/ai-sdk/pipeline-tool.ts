import { asCaller } from '@agentrig/internal/ai-sdk/as-caller';
import { INVOCATION, MADE_FROM, PASSES_THROUGH } from '@agentrig/internal/ai-sdk/tool-marks';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { ToolSpecs } from '@agentrig/providers';
import { jsonSchema, type Tool } from 'ai';
import type { CallOptions, ToolInvocation } from '../call-options.js';
import { ToolCallError } from '../tool-call-error.js';
import type { ToolFailure } from '../tool-result.js';
import { toolResultText } from '../tool-result-text.js';
import type { ToolSource } from '../tool-source.js';

type Spec = ToolSpecs<'openai'>[number]['function'];

/** Shows the model a schema, and leaves checking it to the pipeline, which says what is wrong. */
export function pipelineTool(
  source: ToolSource<unknown>,
  { name, description, parameters }: Spec,
  options: CallOptions,
): Tool<unknown, unknown> {
  // Providers reuse call ids, but a call's input is an object of its own.
  const repeats = new WeakSet<object>();
  const tool: Tool<unknown, unknown> = {
    description,
    inputSchema: jsonSchema(parameters),
    async execute(input, given) {
      const gated: ToolInvocation | undefined = Reflect.get(given, INVOCATION);
      const { scope = gated?.scope, tenant = gated?.tenant, context = gated?.context } = options;
      const passed = {
        scope,
        tenant,
        context,
        toolName: name,
        idempotencyKey: gated?.idempotencyKey,
      };
      const toolCall = { name, id: given.toolCallId, arguments: input };
      const result = await asCaller(options, given, (caller) =>
        source.execute(toolCall, { ...caller, ...passed }),
      );
      if (!result.success) throw gated ? asThrown(result) : new ToolCallError(name, result);
      if (result.repeated) repeats.add(Object(input));
      return result.data;
    },
    toModelOutput({ input, output: data }) {
      const repeated = repeats.has(Object(input)) || undefined;
      return {
        type: 'text',
        value: toolResultText({ success: true, data, repeated }, source.maxResultChars),
      };
    },
  };
  const madeFrom = source.tools?.find((one) => one.name === name);
  return Object.assign(tool, { [PASSES_THROUGH]: [source] }, madeFrom && { [MADE_FROM]: madeFrom });
}

/** A gate's `isHarmless` needs what the tool threw, unless that was masked. */
function asThrown({ error, cause }: ToolFailure): unknown {
  return cause !== undefined && describeThrown(cause) === error
    ? cause
    : new Error(error, { cause });
}
