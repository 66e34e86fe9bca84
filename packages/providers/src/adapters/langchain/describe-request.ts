// Describes a call to a chat model before it is made.

import type { ModelRequest } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import { termsOfRequest } from '../../read/bill.js';
import { type ChatPlan, withBoundTools } from './chat-plan.js';
import { isNumberedAnswerTool, renameTools } from './compat/answer-tools.js';
import { loggableParams } from './compat/stand-in-model.js';
import { offeredTool } from './offered-tools.js';
import type { BareModel, CallOptions } from './types.js';

/** An offered tool, in any provider's format. */
interface OfferedTool extends Named {
  readonly type?: unknown;
  readonly function?: { readonly name?: string; readonly parameters?: object };
  readonly custom?: Named;
  readonly toolSpec?: Named;
  readonly functionDeclarations?: readonly OfferedTool[];
}

interface Named {
  readonly name?: unknown;
}

const SPEC_KEYS = ['tools', 'toolConfig', 'response_format', 'text', 'output_config', 'system'];
const LIMIT_KEYS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];

export function describeRequest(
  plan: ChatPlan,
  bare: BareModel,
  messages: readonly BaseMessage[],
): Omit<ModelRequest, 'identity'> & { identity(rulesVersion?: number): object } {
  const { model, options } = bare;
  const { stream: _, stream_options: __, ...settings } = loggableParams(bare);
  const { ls_model_name, ls_provider, ls_max_tokens } = model.getLsParams(options);
  const name = ls_model_name ?? [settings.model, readProperty(model, 'model')].find(isText);
  const limit = [...LIMIT_KEYS.map((key) => settings[key]), ls_max_tokens].find(isCount);
  const offered = clientToolNames(toolsIn(withBoundTools(plan, options)));
  // An integration's parameters are the body of its request, without the messages.
  const terms = termsOfRequest(settings);
  return {
    ...terms,
    model: name,
    vendor: ls_provider,
    // ChatDeepSeek and ChatXAI inherit ChatOpenAI's provider, and show their own only in their type.
    api: ls_provider === 'openai' && model._llmType() !== 'openai' ? model._llmType() : undefined,
    messages,
    specs: SPEC_KEYS.flatMap((key) => settings[key] ?? []),
    maxOutputTokens: limit && limit * (terms.choices ?? 1),
    toolNames: plan.hidesTools ? [] : offered.filter((tool) => !isAnswerTool(plan, tool)),
    offeredTool: (tool) => offeredTool(plan, tool),
    signal: options.signal,
    identity: (rulesVersion = 1) =>
      renameTools(
        { model: name, messages: messages.map(identifyMessage), ...settings },
        (tool) => (isNumberedAnswerTool(tool) ? 'extract' : tool),
        // Recordings under version 1 hold bytes as JSON spells them.
        { keepsBytes: rulesVersion > 1 },
      ),
  };
}

function identifyMessage(message: BaseMessage): object {
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  return {
    role: message.type,
    content: message.content,
    ...(calls.length > 0 && { toolCalls: calls.map(({ name, args }) => ({ name, args })) }),
    ...(ToolMessage.isInstance(message) && { name: message.name }),
  };
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isCount(value: unknown): value is number {
  return typeof value === 'number' && value > 0;
}

export function toolsIn(options: CallOptions | undefined): readonly OfferedTool[] {
  return Array.isArray(options?.tools) ? options.tools.filter(Boolean) : [];
}

/** The names of the tools among these that a provider does not run itself. */
export function clientToolNames(tools: readonly OfferedTool[]): string[] {
  return tools.flatMap((tool) => {
    if (Array.isArray(tool.functionDeclarations)) return clientToolNames(tool.functionDeclarations);
    const type = tool.type ?? 'function';
    const name = tool.name || tool.function?.name || tool.custom?.name || tool.toolSpec?.name;
    return typeof name === 'string' && (type === 'function' || type === 'custom') ? [name] : [];
  });
}

/** Whether the tool only carries an agent's structured answer, and is never run. */
export function isAnswerTool({ agent, bound }: ChatPlan, name: string): boolean {
  if (agent?.toolNames.includes(name)) return false;
  if (isNumberedAnswerTool(name)) return true;
  return (
    Boolean(agent?.responseFormat) && toolsIn(bound).some((tool) => tool.function?.name === name)
  );
}
