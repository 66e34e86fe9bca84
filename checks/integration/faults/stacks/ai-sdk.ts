import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createDeepSeek } from '@ai-sdk/deepseek';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createGroq } from '@ai-sdk/groq';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type LanguageModel, type ModelMessage, Output, ToolLoopAgent, tool } from 'ai';
import {
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  type ModelChoice,
  PROMPT,
  receiptSchema,
  type Stack,
  toolsOf,
} from '../stack.js';

/** Or `streamText` prints each failure. Some versions take it from the agent, and some from the call. */
const QUIET = { onError() {} };

export const stack: Stack = (setup) => {
  const { baseURL, rig, mode, fallback, history, prompt = PROMPT } = setup;
  const model = connect(setup.model ?? DEFAULT_MODEL, baseURL);
  const fallbacks = fallback && [connect(fallback, baseURL)];
  const tools = Object.fromEntries(
    toolsOf(setup).map(({ name, description, schema, execute }) => [
      name,
      tool({ description, inputSchema: schema, execute: (args) => execute(args) }),
    ]),
  );
  const agent = new ToolLoopAgent({
    model: rig ? rigModel(rig, model, { fallbacks, ...setup.rigOptions }) : model,
    tools: rig ? rigTools(rig, tools) : tools,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    output: mode === 'structured' ? Output.object({ schema: receiptSchema }) : Output.text(),
    ...QUIET,
    ...setup.settings?.aiSdk,
  });
  const messages = [...(history?.aiSdk ?? []), { role: 'user', content: prompt }] as ModelMessage[];

  return async () => {
    if (mode !== 'stream') return (await agent.generate({ messages })).output;
    const result = await agent.stream({ messages, ...QUIET });
    let text = '';
    for await (const delta of result.textStream) text += delta;
    // A failure before any text ends `textStream` quietly, and rejects this.
    await result.text;
    return text;
  };
};

export function connect(
  { client, id }: ModelChoice,
  baseURL: string,
  fetch?: typeof globalThis.fetch,
): LanguageModel {
  const connection = { baseURL, apiKey: 'test', fetch };
  switch (client) {
    case 'openai':
      return createOpenAI(connection).chat(id);
    case 'responses':
      return createOpenAI(connection).responses(id);
    case 'anthropic':
      return createAnthropic(connection)(id);
    case 'google':
      return createGoogleGenerativeAI(connection)(id);
    case 'groq':
      return createGroq(connection)(id);
    case 'xai':
      return createOpenAICompatible({ ...connection, name: 'xai', includeUsage: true })(id);
    case 'deepseek':
      return createDeepSeek(connection)(id);
  }
}
