import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Budget, BudgetExceededError, type Hold, priceUsage } from '@agentrig/cost';
import {
  type Agent,
  ANSWER,
  assertAnswer,
  assertEvent,
  assertRequests,
  type Fault,
  type Seen,
  WHOLE_AND_STREAMED,
} from '../fault.js';
import { MAX_OUTPUT_TOKENS, MODEL } from '../stack.js';

const usage = { inputTokens: 100, outputTokens: 10 };
const script = () => ({ text: ANSWER, usage });
const outputUsd = (outputTokens: number) => priceUsage(MODEL, { inputTokens: 0, outputTokens });

const NO_LIMIT = {
  aiSdk: { maxOutputTokens: undefined },
  langchain: { maxTokens: undefined },
  raw: { max_completion_tokens: undefined },
  openaiAgents: { maxTokens: undefined },
};

function choices(n: number) {
  return {
    settings: {
      langchain: { ...NO_LIMIT.langchain, n },
      raw: { ...NO_LIMIT.raw, n },
      openaiAgents: { ...NO_LIMIT.openaiAgents, providerData: { n } },
    },
  };
}

function refusalIn({ result }: Seen): BudgetExceededError {
  const refusal = result.status === 'rejected' && BudgetExceededError.find(result.reason);
  assert.ok(refusal, 'not refused');
  return refusal;
}

function assertRefused(seen: Seen): void {
  refusalIn(seen);
  assertRequests(seen, 0);
}

/** Has another call hold all of a budget of 10,000 output tokens. */
async function holdAll({ rig }: Agent): Promise<Hold | undefined> {
  return rig?.cost.reserve(MODEL, { inputTokens: 0, outputTokens: 10_000 });
}

function budgetPerRun(keyOf: () => string) {
  return async ({ rig, run }: Agent): Promise<void> => {
    for (const key of [keyOf(), keyOf()]) {
      await rig?.run({ budgets: [new Budget({ limitUsd: 1, key })] }, run);
    }
  };
}

export const reservationFaults: readonly Fault[] = [
  {
    name: 'More parallel calls than the budget can hold at once',
    mode: WHOLE_AND_STREAMED,
    script,
    rig: { budgetUsd: outputUsd(2.5 * MAX_OUTPUT_TOKENS) },
    scenario: (agent) => Promise.all(Array.from({ length: 8 }, agent.run)),
    check(seen) {
      assertAnswer(seen, Array(8).fill(ANSWER));
      assertRequests(seen, 8);
    },
    control: {
      rig: { budgetUsd: 1 },
      check: (seen) => assertEvent(seen, 'cost.waiting', false),
    },
  },
  {
    name: 'A wait for holds that is longer than an attempt may take',
    mode: WHOLE_AND_STREAMED,
    script,
    rig: {
      budgetUsd: outputUsd(10_000),
      retry: { maxAttempts: 1, stallMs: 1000, attemptTimeoutMs: 1000 },
    },
    async scenario(agent) {
      const hold = await holdAll(agent);
      void setTimeout(1200).then(() => hold?.release());
      return agent.run();
    },
    check: (seen) => assertAnswer(seen),
    control: {
      rig: { budgetUsd: outputUsd(10_000), retry: { deadlineMs: 20 } },
      scenario: (agent) => holdAll(agent).then(agent.run),
      check: (seen) => assertRequests(seen, 0),
    },
  },
  {
    name: 'A refusal names its budget, its spending and its holds',
    mode: WHOLE_AND_STREAMED,
    setUp() {
      const key = randomUUID();
      const spending = (usd: number) => async (agent: Agent) => {
        await agent.rig?.cost.reserve(MODEL, { inputTokens: 0, outputTokens: 10 });
        await agent.rig?.cost.charge({ usd, label: 'search' });
        return agent.run();
      };
      return {
        script,
        rig: { budgets: [new Budget({ limitUsd: 1, key })] },
        scenario: spending(1),
        check(seen) {
          const { budgetKey, spentUsd, heldUsd } = refusalIn(seen);
          assert.deepEqual(
            [budgetKey, spentUsd, heldUsd],
            [key, 1, outputUsd(10)],
            'wrong figures',
          );
        },
        control: {
          rig: { budgetUsd: 1 },
          scenario: spending(0.5),
          check: (seen) => assertAnswer(seen),
        },
      };
    },
  },
  {
    name: 'Twenty choices and no output limit',
    mode: WHOLE_AND_STREAMED,
    stacks: ['state-graph', 'create-agent', 'raw-sdk', 'openai-agents'],
    script,
    agent: choices(20),
    rig: { budgetUsd: outputUsd(10_000) },
    check: assertRefused,
    control: { agent: choices(1), check: (seen) => assertAnswer(seen) },
  },
  {
    name: 'No output limit under strict',
    mode: WHOLE_AND_STREAMED,
    script,
    agent: { settings: NO_LIMIT },
    rig: { budgetUsd: outputUsd(10_000), strict: true },
    check: assertRefused,
    control: { rig: { budgetUsd: outputUsd(10_000) }, check: (seen) => assertAnswer(seen) },
  },
  {
    name: 'A long context behind previous_response_id',
    mode: WHOLE_AND_STREAMED,
    setUp() {
      const [id, inputTokens] = ['resp_earlier', 100_000];
      const continuing = (previous: string) => ({
        model: { client: 'responses', id: MODEL } as const,
        settings: {
          aiSdk: { providerOptions: { openai: { previousResponseId: previous } } },
          langchain: { modelKwargs: { previous_response_id: previous } },
          raw: { previous_response_id: previous },
          openaiAgents: { previousResponseId: previous },
        },
      });
      const contextUsd = priceUsage(MODEL, { ...usage, inputTokens });
      return {
        script: () => ({ text: ANSWER, usage: { ...usage, inputTokens } }),
        async server(_received, play) {
          const response = await play();
          return new Response((await response.text()).replace(/resp_\w+/g, id), response);
        },
        agent: continuing(id),
        rig: { budgetUsd: 3.5 * contextUsd },
        async scenario(agent) {
          await agent.run();
          await Promise.allSettled(Array.from({ length: 6 }, agent.run));
        },
        check: (seen) => assertRequests(seen, 3),
        control: { rig: { budgetUsd: 8 * contextUsd }, check: (seen) => assertRequests(seen, 7) },
      };
    },
  },
  {
    name: 'A budget with a key and no store, made for each request',
    setUp() {
      const key = randomUUID();
      return {
        script,
        scenario: budgetPerRun(() => key),
        check: (seen) => assertEvent(seen, 'cost.unshared_budget'),
        control: {
          scenario: budgetPerRun(randomUUID),
          check: (seen) => assertEvent(seen, 'cost.unshared_budget', false),
        },
      };
    },
  },
];
