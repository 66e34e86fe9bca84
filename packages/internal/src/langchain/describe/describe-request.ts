import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages';
import type { ModelRequest } from '../../model-layer.js';
import { readProperty } from '../../unknown-values.js';
import type { BareModel, ChatPlan } from '../chat-plan.js';
import { clientToolNames, isAnswerTool, NUMBERED_ANSWER_TOOL, toolsIn } from './offered-tools.js';
import { renameTools } from './rename-tools.js';

const SPEC_KEYS = ['tools', 'toolConfig', 'response_format', 'text', 'output_config', 'system'];
const LIMIT_KEYS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];

export function describeRequest(
  plan: ChatPlan,
  bare: BareModel,
  messages: readonly BaseMessage[],
): ModelRequest {
  const { model, options } = bare;
  const { stream: _, stream_options: __, ...settings } = loggableParams(bare);
  const { ls_model_name, ls_provider, ls_max_tokens } = model.getLsParams(options);
  const name = ls_model_name ?? [settings.model, readProperty(model, 'model')].find(isText);
  const limit = [...LIMIT_KEYS.map((key) => settings[key]), ls_max_tokens].find(isCount);
  const offered = clientToolNames(toolsIn(options));
  return {
    model: name,
    vendor: ls_provider,
    serviceTier: [settings.service_tier].find(isText),
    messages,
    specs: SPEC_KEYS.flatMap((key) => settings[key] ?? []),
    maxOutputTokens: limit && limit * ([settings.n].find(isCount) ?? 1),
    toolNames: plan.hidesTools ? [] : offered.filter((tool) => !isAnswerTool(plan, tool)),
    signal: options.signal,
    identity: () =>
      renameTools({ model: name, messages: messages.map(identifyMessage), ...settings }, (tool) =>
        NUMBERED_ANSWER_TOOL.test(tool) ? 'extract' : tool,
      ),
  };
}

/** What the provider is sent besides the messages, without the credentials of MCP servers. */
export function loggableParams({ model, options }: BareModel): Record<string, unknown> {
  // biome-ignore lint/complexity/useLiteralKeys: the method is protected.
  return { ...model['_getInvocationParamsForTracing'](options) };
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
