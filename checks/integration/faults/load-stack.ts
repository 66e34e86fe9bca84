import type { Stack } from './stack.js';

export const STACK_TITLES: Readonly<Record<string, string>> = {
  'ai-sdk': 'AI SDK',
  'state-graph': 'StateGraph',
  'create-agent': 'createAgent',
  'raw-openai': 'Raw OpenAI',
};

export async function loadStack(name: string): Promise<Stack> {
  return (await import(`./stacks/${name}.js`)).stack;
}
