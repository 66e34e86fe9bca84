import type { AgentVariant, ModelChoice, StackName } from './stack.js';

type Client = ModelChoice['client'];

/** The Agents SDK comes with models for OpenAI's two formats only. */
const MISSING_CLIENTS: Partial<Record<StackName, readonly Client[]>> = {
  'openai-agents': ['anthropic', 'google'],
};

/** `model`, or `otherwise` for a stack that has no client for it. */
export function modelOn(stack: StackName, model: ModelChoice, otherwise: ModelChoice): ModelChoice {
  return hasClientsFor(stack, { model }) ? model : otherwise;
}

export function hasClientsFor(stack: StackName, { model, fallback }: AgentVariant = {}): boolean {
  return [model, fallback].every((one) => !one || !MISSING_CLIENTS[stack]?.includes(one.client));
}
