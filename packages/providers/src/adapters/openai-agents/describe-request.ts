// Describes a call to one of the SDK's models before it is made.

import type { ModelRequest } from '@agentrig/internal/model-layer';
import type { Correction, HostedTool } from '@agentrig/internal/model-reply';
import type { OfferedTool } from '@agentrig/internal/offered-tool';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asText, type Fields } from '../../fields.js';
import { termsOfRequest } from '../../read/bill.js';
import { hostedToolsIn } from '../../read/hosted-tools.js';
import { outputLimit } from '../../read/request-body.js';
import { gatesOn } from '../carried-gates.js';
import type { Target } from './compat/target.js';
import { itemsOf, textItem } from './conversation.js';
import type { Request } from './types.js';

type Tool = Request['tools'][number];

const CREDENTIALS = /^(authorization|(extra_?)?headers|extra_?query|domain_?secrets)$/i;

export function describeRequest(target: Target, request: Request): ModelRequest {
  const { systemInstructions, tools, handoffs, outputType, prompt } = request;
  const body = asWireBody(request);
  const terms = termsOfRequest(body);
  const limit = body.max_output_tokens ?? body.max_completion_tokens ?? body.max_tokens;
  const isPromptsModel = prompt && !request.overridePromptModel && target.format !== 'openai';
  const toolNames = tools.filter(isRunByApplication).map(({ name }) => name);
  const system = systemInstructions ? [{ role: 'system', content: systemInstructions }] : [];
  return {
    ...terms,
    model: asText(body.model) || (isPromptsModel ? undefined : target.name),
    agentId: isPromptsModel ? prompt.promptId : undefined,
    vendor: target.vendor,
    api: target.vendor ? undefined : target.format,
    messages: [...system, ...itemsOf(request)],
    specs: [...tools, ...handoffs, ...(outputType === 'text' ? [] : [outputType])],
    maxOutputTokens: outputLimit(limit, terms.choices),
    toolNames,
    allToolNames: [...toolNames, ...handoffs.map(({ toolName }) => toolName)],
    offeredTool: (name) => offeredTool(tools, name),
    hostedTools: hostedToolsOfCall(request),
    isStored: Boolean(body.conversation),
    signal: request.signal,
    identity: () => identityOf(request),
  };
}

export function withCorrection(request: Request, correction: Correction | undefined): Request {
  if (!correction) return request;
  const turns = [textItem('assistant', correction.assistant), textItem('user', correction.user)];
  return { ...request, input: [...itemsOf(request), ...turns] };
}

/** Whether the provider holds an earlier part of the conversation, which the request does not show. */
export function continuesStoredContext(request: Request): boolean {
  const { previous_response_id, conversation } = asWireBody(request);
  return Boolean(previous_response_id ?? conversation);
}

export function hostedToolsOfCall(request: Request): HostedTool[] {
  return hostedToolsIn(asWireBody(request), () => {
    // An approval is spent once the model has gone on from it.
    const last = itemsOf(request).findLast(
      (item) =>
        ('role' in item && item.role === 'assistant') ||
        (item.type === 'hosted_tool_call' && item.name === 'mcp_approval_response'),
    );
    return last?.type === 'hosted_tool_call';
  });
}

export function isRunByApplication(tool: Tool): boolean {
  if (tool.type === 'shell') return (tool.environment?.type ?? 'local') === 'local';
  return tool.type !== 'hosted_tool';
}

/** The settings that decide the bill, under the names that they have on the wire. */
function asWireBody({ modelSettings, tools, previousResponseId, conversationId }: Request): Fields {
  const { extra_body, extraBody = extra_body, ...providerData } = { ...modelSettings.providerData };
  return {
    tools: tools.flatMap((tool): Fields | [] => {
      if (tool.type === 'hosted_tool') return { type: tool.name, ...tool.providerData };
      return isRunByApplication(tool) ? [] : tool;
    }),
    max_tokens: modelSettings.maxTokens,
    previous_response_id: conversationId ? undefined : previousResponseId,
    conversation: conversationId,
    reasoning: modelSettings.reasoning,
    prompt_cache_options: modelSettings.promptCacheOptions,
    ...providerData,
    ...asFields(extraBody),
  };
}

/** Only a function tool's schema arrives as the same object, so the others show just their names. */
function offeredTool(tools: readonly Tool[], name: string): OfferedTool | undefined {
  // Namespaces may each have a tool of this name.
  const [gates, ...others] = tools.flatMap((tool) =>
    tool.type === 'function' && tool.name === name ? [gatesOn(tool.parameters) ?? []] : [],
  );
  return gates && { gates: gates.filter((gate) => others.every((own) => own.includes(gate))) };
}

function identityOf(request: Request): Fields {
  const { systemInstructions, input, previousResponseId, conversationId, prompt } = request;
  const { retry, timeoutMs, preserveRawUsage, ...settings } = request.modelSettings;
  return {
    systemInstructions,
    input,
    previousResponseId,
    conversationId,
    prompt,
    modelSettings: withoutCredentials(settings),
    tools: request.tools.map((tool) =>
      tool.type === 'function' ? tool : withoutCredentials(tool),
    ),
    handoffs: request.handoffs,
    outputType: request.outputType,
  };
}

/** A hosted MCP tool also holds the application's `onApproval`. */
function withoutCredentials(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutCredentials);
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(
    ([key, field]) => !CREDENTIALS.test(key) && typeof field !== 'function',
  );
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutCredentials(field)]));
}
