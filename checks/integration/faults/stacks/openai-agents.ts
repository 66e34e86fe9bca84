import { rigModel, rigTools } from '@agentrig/all/openai-agents';
import {
  Agent,
  type AgentInputItem,
  type Model,
  type ModelSettings,
  OpenAIChatCompletionsModel,
  OpenAIResponsesModel,
  Runner,
  type Tool,
  tool,
} from '@openai/agents';
import OpenAI from 'openai';
import { z } from 'zod';
import '../../openai-agents/no-exporter.js';
import {
  type AgentSetup,
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  type ModelChoice,
  PROMPT,
  receiptSchema,
  type Stack,
  toolsOf,
} from '../stack.js';

/** What a row may give as `settings.openaiAgents`. */
interface Settings extends ModelSettings {
  readonly hostedTools?: Tool[];
  readonly previousResponseId?: string;
}

/** Above the longest row's turns, so that only agentrig ends a loop. The default is 10. */
const MAX_TURNS = 20;

export const stack: Stack = (setup) => {
  const { rig, mode, history, prompt = PROMPT } = setup;
  const settings: Settings = setup.settings?.openaiAgents ?? {};
  const { hostedTools = [], previousResponseId, ...modelSettings } = settings;
  const tools = toolsOf(setup).map(({ name, description, schema, execute }) =>
    tool({ name, description, parameters: parametersOf(schema), execute: (args) => execute(args) }),
  );
  const agent = new Agent({
    name: 'Support',
    model: modelOf(setup),
    modelSettings: { maxTokens: MAX_OUTPUT_TOKENS, ...modelSettings },
    tools: [...(rig ? rigTools(rig, tools) : tools), ...hostedTools],
    outputType: mode === 'structured' ? receiptSchema : 'text',
  });
  const runner = new Runner({ tracingDisabled: true });
  const input = [...(history?.openaiAgents ?? []), { role: 'user', content: prompt }];
  const options = {
    previousResponseId,
    // As the docs have it.
    ...(rig && { toolNotFoundBehavior: 'return_error_to_model' as const, maxTurns: MAX_TURNS }),
  };

  return async () => {
    const items = input as AgentInputItem[];
    if (mode !== 'stream') return (await runner.run(agent, items, options)).finalOutput;
    const result = await runner.run(agent, items, { ...options, stream: true });
    let text = '';
    for await (const delta of result.toTextStream()) text += delta;
    await result.completed;
    return text;
  };
};

function modelOf({ rig, baseURL, riggedTwice, ...setup }: AgentSetup): Model {
  const fetch = riggedTwice === 'fetch' ? rig?.fetch : undefined;
  const client = new OpenAI({ baseURL, apiKey: 'test', fetch });
  const connect = ({ client: api, id }: ModelChoice): Model =>
    api === 'responses'
      ? new OpenAIResponsesModel(client, id)
      : new OpenAIChatCompletionsModel(client, id);
  const bare = connect(setup.model ?? DEFAULT_MODEL);
  if (!rig) return bare;
  const model = riggedTwice === 'model' ? behindWrapper(rigModel(rig, bare)) : bare;
  const fallbacks = setup.fallback && [connect(setup.fallback)];
  return rigModel(rig, model, { fallbacks, ...setup.rigOptions });
}

/** The SDK refuses a Zod schema with a transform, but takes the same as any other Standard Schema. */
function parametersOf(schema: z.ZodObject): z.ZodObject {
  const hasTransform = Object.values(schema.shape).some((field) => field instanceof z.ZodPipe);
  return hasTransform ? ({ '~standard': schema['~standard'] } as z.ZodObject) : schema;
}

function behindWrapper(model: Model): Model {
  return {
    getResponse: (request) => model.getResponse(request),
    getStreamedResponse: (request) => model.getStreamedResponse(request),
  };
}
