// A call that passes the same rig twice.
import { rigModel } from '@agentrig/all/ai-sdk';
import { rigChatModel, rigMiddleware } from '@agentrig/all/langchain';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import { createAgent } from 'langchain';
import {
  ANSWER,
  assertAnswer,
  assertRequests,
  assertSpent,
  assertThrows,
  type Fault,
  FRAMEWORKS,
  type Trial,
} from '../fault.js';
import {
  type AgentSetup,
  DEFAULT_MODEL,
  MODEL,
  PROMPT,
  type Stack,
  type StackName,
} from '../stack.js';
import { connect, streamedText } from '../stacks/langchain.js';

const usage = { inputTokens: 10_000, outputTokens: 500 };
/** At $0.15 and $0.60 per million tokens. */
const BILL_USD = 0.0018;

function onAiSdk({ rig, baseURL, mode, riggedTwice: inner }: AgentSetup): ReturnType<Stack> {
  const fetch = inner === 'fetch' ? rig?.fetch : undefined;
  const bare = createOpenAI({ baseURL, apiKey: 'test', fetch }).chat(MODEL);
  const wrapped = wrapLanguageModel({
    model: rig && inner === 'model' ? rigModel(rig, bare) : bare,
    middleware: { specificationVersion: 'v4' },
  });
  const call = { model: rig ? rigModel(rig, wrapped) : wrapped, prompt: PROMPT, onError() {} };
  return async () => (mode === 'stream' ? streamText(call) : await generateText(call)).text;
}

function onLangChain(setup: AgentSetup, isAgent: boolean): ReturnType<Stack> {
  const { rig, baseURL, mode, riggedTwice: inner } = setup;
  const configuration = { baseURL, fetch: inner === 'fetch' ? rig?.fetch : undefined };
  const bare = connect(DEFAULT_MODEL, baseURL, { configuration });
  const once = rig && inner === 'model' ? rigChatModel(rig, bare) : bare;
  const agent = createAgent({
    model: rig && !isAgent ? rigChatModel(rig, once) : once,
    middleware: rig && isAgent ? [rigMiddleware(rig)] : [],
  });
  const input = { messages: PROMPT };
  return async () =>
    mode === 'stream'
      ? streamedText(await agent.stream(input, { streamMode: 'messages' }))
      : (await agent.invoke(input)).messages.at(-1)?.text;
}

const countedOnce: Trial = {
  script: [{ status: 503 }, { text: ANSWER, usage }],
  scenario: (agent) => agent.run().then(agent.replay),
  check(seen) {
    assertAnswer(seen);
    assertRequests(seen, 2);
    assertSpent(seen, BILL_USD);
  },
  control: {
    script: () => ({ status: 503 }),
    scenario: undefined,
    check(seen) {
      assertThrows(seen);
      assertRequests(seen, 3);
    },
  },
};

/** Any other stack's usual agent takes `riggedTwice` itself. */
const BUILDERS: Partial<Record<StackName, Stack>> = {
  'ai-sdk': onAiSdk,
  'state-graph': (setup) => onLangChain(setup, false),
  'create-agent': (setup) => onLangChain(setup, true),
};

function passingTwice(name: string, inner: AgentSetup['riggedTwice']): Fault {
  return {
    name,
    stacks: FRAMEWORKS,
    setUp: ({ stack }) => ({
      ...countedOnce,
      agent: { riggedTwice: inner },
      build: BUILDERS[stack],
    }),
  };
}

export const nestedFaults: readonly Fault[] = [
  passingTwice('A rigged model over rig.fetch', 'fetch'),
  passingTwice('A rigged model inside another', 'model'),
];
