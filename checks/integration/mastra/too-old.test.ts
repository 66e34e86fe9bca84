import { createRig } from '@agentrig/all';
import { expect, test, vi } from 'vitest';

// An old version has the router, and not this function.
vi.mock('@mastra/core/llm', () => ({
  ModelRouterLanguageModel: class {},
  resolveModelAuth: undefined,
}));

test('a Mastra that is too old loads, and is refused when it is used', async () => {
  const { rigModel, rigTools } = await import('@agentrig/all/mastra');
  const advice = /needs @mastra\/core 1\.70\.0 or later/;
  expect(() => rigModel(createRig(), 'openai/gpt-4o')).toThrow(advice);
  expect(() => rigTools(createRig(), {})).toThrow(advice);
});
