import '../../mastra/offline.js';
import { rigModel, rigTools } from '@agentrig/all/mastra';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { createTool } from '@mastra/core/tools';
import { type LanguageModel, type ModelMessage, wrapLanguageModel } from 'ai';
import {
  type AgentSetup,
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  PROMPT,
  receiptSchema,
  type Stack,
  toolsOf,
} from '../stack.js';
import { connect } from './ai-sdk.js';

/** Mastra stops after five steps unless it is told otherwise. This is the AI SDK's limit. */
const MAX_STEPS = 20;

/** The fields of `settings.aiSdk` that rows set, which Mastra takes in the same shapes. */
interface AiSdkSettings {
  readonly tools?: Record<string, never>;
  readonly providerOptions?: Record<string, never>;
}

type Model = Extract<LanguageModel, { specificationVersion: 'v4' }>;

export const stack: Stack = (setup) => {
  const { rig, mode, history, settings } = setup;
  const { tools: hosted, providerOptions, ...modelSettings }: AiSdkSettings = settings?.aiSdk ?? {};
  const own = Object.fromEntries(
    toolsOf(setup).map(({ name, description, schema, execute }) => [
      name,
      createTool({ id: name, description, inputSchema: schema, execute: (args) => execute(args) }),
    ]),
  );
  const tools = { ...own, ...hosted };
  const agent = new Agent({
    id: 'support',
    name: 'Support',
    instructions: 'Help the customer.',
    model: modelOf(setup),
    tools: rig ? rigTools(rig, tools) : tools,
  });
  // It would otherwise print each failure.
  new Mastra({ agents: { agent }, logger: false });
  const prompt = { role: 'user', content: setup.prompt ?? PROMPT };
  const messages = [...(history?.aiSdk ?? []), prompt] as ModelMessage[];
  const options = {
    maxSteps: MAX_STEPS,
    modelSettings: { maxOutputTokens: MAX_OUTPUT_TOKENS, ...modelSettings },
    providerOptions,
  };

  return async () => {
    if (mode === 'text') return (await agent.generate(messages, options)).text;
    if (mode === 'structured') {
      const structuredOutput = { schema: receiptSchema };
      return (await agent.generate(messages, { ...options, structuredOutput })).object;
    }
    const result = await agent.stream(messages, options);
    let text = '';
    for await (const delta of result.textStream) text += delta;
    // A failure ends `textStream` quietly.
    if (result.error) throw result.error;
    return text;
  };
};

function modelOf(setup: AgentSetup): Agent['model'] {
  const { baseURL, rig, fallback, riggedTwice } = setup;
  const fetch = riggedTwice === 'fetch' ? rig?.fetch : undefined;
  const bare = connect(setup.model ?? DEFAULT_MODEL, baseURL, fetch) as Model;
  if (!rig) return bare;
  const model =
    riggedTwice === 'model'
      ? wrapLanguageModel({ model: rigModel(rig, bare), middleware: [] })
      : bare;
  const fallbacks = fallback && [connect(fallback, baseURL) as Model];
  return rigModel(rig, model, { fallbacks, ...setup.rigOptions });
}
