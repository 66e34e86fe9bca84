// How Mastra calls a tool, and what it makes of the outcome. Tested on @mastra/core 1.85.0.

import { isObject, isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { fieldCarryingGates } from '../../ai-sdk/offered-tools.js';
import type { Params } from '../../ai-sdk/types.js';
import type { PromptPart } from './prompt-stamps.js';

const MASTRA_TOOL = /* @__PURE__ */ Symbol.for('mastra.core.tool.Tool');
const SHOWN_ERROR = /* @__PURE__ */ Symbol.for('mastra.tool.modelFacingValidationError');

/** Mastra's checks from before a tool runs: of its input or resume data, and of the request context. */
const EARLY_CHECK = /^(Tool input|Request context) validation failed/;
const NOT_CALLABLE = /^Tool ".*?" (not found|received invalid arguments)/;

export type Suspend = (payload: unknown, options?: unknown) => unknown;

interface Suspendable {
  readonly suspend?: Suspend | undefined;
  readonly toolCallId?: string | undefined;
  readonly resumeData?: unknown;
}

/** The second argument of `execute`. Only a tool from `createTool` gets `agent` or `workflow`. */
export interface ToolContext extends Suspendable {
  readonly agent?: Suspendable | undefined;
  readonly workflow?: Suspendable | undefined;
  readonly abortSignal?: AbortSignal | undefined;
}

/** A tool from `createTool`, or one of the AI SDK. */
export interface MastraTool {
  readonly inputSchema?: unknown;
  readonly outputSchema?: unknown;
  execute?(input: unknown, context?: ToolContext): unknown;
  onOutput?(call: object): unknown;
  toModelOutput?(output: unknown): unknown;
}

/** The field that names a tool's gates, which Mastra hands on to the model as the AI SDK does. */
export function fieldWithGates(tool: MastraTool, gates: readonly object[]): object {
  return fieldCarryingGates(tool as Parameters<typeof fieldCarryingGates>[0], gates);
}

/** Whether `createTool` made it. */
export function isCreatedTool(tool: unknown): boolean {
  return isObject(tool) && MASTRA_TOOL in tool;
}

/** Whether an agent of Mastra's, and not the AI SDK, gave a tool this second argument. */
export function isAgentCall(context: unknown): boolean {
  return isRecord(context) && ('suspend' in context || isRecord(context.agent));
}

/**
 * Whether Mastra called `toModelOutput` on `receiver`. It passes the output alone, where the AI SDK
 * passes `{ input, output }`. An output may look like that too, but Mastra calls its own copy of a tool.
 */
export function isBareOutput(receiver: unknown, given: unknown): boolean {
  if (isRecord(receiver) && 'hasSuspendSchema' in receiver) return true;
  return !(isRecord(given) && 'output' in given);
}

/** The part of a context that has the call's id and its `suspend`. */
export function callIn(context: ToolContext): Suspendable {
  return context.agent ?? context.workflow ?? context;
}

/** The fields that give a context another `suspend`. */
export function fieldsWithSuspend(context: ToolContext, suspend: Suspend): ToolContext {
  const { agent, workflow } = context;
  if (!callIn(context).suspend) return {};
  if (agent) return { agent: { ...agent, suspend } };
  if (!workflow) return { suspend };
  // A workflow's state is behind accessors.
  const members = Object.getOwnPropertyDescriptors({ suspend });
  const all = { ...Object.getOwnPropertyDescriptors(workflow), ...members };
  return { workflow: Object.defineProperties({}, all) };
}

/**
 * Runs a tool with `fields` in its context. Mastra knows by the context's identity that the input
 * has been parsed, and would otherwise apply the schema's transforms again. Its tools copy the
 * context before they first wait, so the fields are only lent to it for that long.
 */
export function executeWith(
  tool: MastraTool,
  input: unknown,
  context: ToolContext,
  fields: object,
): unknown {
  if (!isCreatedTool(tool) || !Object.isExtensible(context)) {
    return tool.execute?.(input, { ...context, ...fields });
  }
  const before = Object.getOwnPropertyDescriptors(context);
  Object.defineProperties(context, Object.getOwnPropertyDescriptors(fields));
  try {
    return tool.execute?.(input, context);
  } finally {
    for (const key of Reflect.ownKeys(fields)) Reflect.deleteProperty(context, key);
    Object.defineProperties(context, before);
  }
}

/** A failed check, which Mastra's tools return instead of throwing. */
export interface FailedCheck {
  /** For the model. Unlike the value's own message, it quotes no output. */
  readonly message: string;
  readonly hasRun: boolean;
}

/** Mastra returns a failed check of a tool's input or output as the tool's result. */
export function failedCheckIn(output: unknown): FailedCheck | undefined {
  if (!isRecord(output) || output.error !== true || !('validationErrors' in output)) return;
  const shown = readProperty(output, SHOWN_ERROR) ?? output;
  const message = String(readProperty(shown, 'message'));
  return { message, hasRun: !EARLY_CHECK.test(message) };
}

/** The text of a tool result, if it is Mastra's own rejection of a call that no tool has seen. */
export function mastraRejectionIn({
  output,
}: Extract<PromptPart, { type: 'tool-result' }>): string | undefined {
  if (output.type === 'error-text') {
    return NOT_CALLABLE.test(output.value) ? output.value : undefined;
  }
  if (output.type !== 'json' && output.type !== 'error-json') return undefined;
  const message = readProperty(output.value, 'message');
  return typeof message === 'string' && EARLY_CHECK.test(message) ? message : undefined;
}

/** The tools that failed in the step which a prompt ends with. A workflow's failure is a result with `error`. */
export function failedToolsIn(prompt: Params['prompt']): string[] {
  const step = prompt.slice(prompt.findLastIndex(({ role }) => role !== 'tool') + 1);
  const parts = step.flatMap((message) => (message.role === 'tool' ? message.content : []));
  return parts.flatMap((part) => {
    if (part.type !== 'tool-result') return [];
    const { output } = part;
    const hasError = output.type === 'json' && readProperty(output.value, 'error');
    return hasError || output.type.startsWith('error-') ? part.toolName : [];
  });
}
