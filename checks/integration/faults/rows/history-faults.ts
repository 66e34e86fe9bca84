import assert from 'node:assert/strict';
import { createRig, fitContext, handleResponse, repairHistory } from '@agentrig/all';
import type { Script } from '@agentrig/providers/testing';
import { repairMessages } from '@agentrig/retry/ai-sdk';
import type { ModelMessage } from 'ai';
import { z } from 'zod';
import { type Host, rejectionOf } from '../../providers/history-rules.js';
import {
  ANSWER,
  assertAnswer,
  assertEvent,
  assertOneRefund,
  assertRequests,
  CALL_REFUND,
  type Cell,
  type Fault,
  FRAMEWORKS,
  REFUND_CALL,
  type Seen,
  type Trial,
  WHOLE_AND_STREAMED,
} from '../fault.js';
import { loadStack } from '../load-stack.js';
import { DEFAULT_MODEL, type ModelChoice, type Stack, type StackName, toolsOf } from '../stack.js';
import { modelOn } from '../stack-clients.js';
import { inEachShape, type Turn } from './earlier-turns.js';

const CLAUDE: ModelChoice = { client: 'anthropic', id: 'claude-haiku-4-5' };
const KIMI: ModelChoice = { client: 'openai', id: 'kimi-k2' };
const MISTRAL: ModelChoice = { client: 'openai', id: 'mistral-large-latest' };
const WINDOW: Host = { maxChars: 200_000 };

/** The stacks that repair the ids and names of calls, and drop a stray result, by themselves. */
const REPAIRING_CALLS: readonly StackName[] = ['mastra'];

const ASKED: Turn = { user: 'Where is order A1?' };
const TOLD: Turn = { says: 'It is late.' };
const lookUp = (id: string, result = 'late'): Turn[] => [
  { calls: id },
  { answers: id, with: result },
];
const VALID = [ASKED, ...lookUp('toolu_1'), TOLD];

const refundThenAnswer: Script = ({ toolResults }) =>
  toolResults.length > 0 ? ANSWER : CALL_REFUND;

export const historyFaults: readonly Fault[] = [
  brokenHistory('A call without a result', [ASKED, { calls: 'toolu_1' }], {
    told: /outcome is unknown/,
  }),
  brokenHistory('A result without a call', [ASKED, TOLD, { answers: 'toolu_1', with: 'late' }], {
    repairedBy: REPAIRING_CALLS,
  }),
  brokenHistory(
    'A call id that Claude refuses',
    [ASKED, ...lookUp('functions.get_order:0'), TOLD],
    { otherwise: CLAUDE, repairedBy: REPAIRING_CALLS },
  ),
  brokenHistory('An empty text block', [ASKED, { says: '' }, ASKED, { says: '\n' }], {
    otherwise: CLAUDE,
  }),
  brokenHistory(
    'A lone surrogate in a result',
    [ASKED, ...lookUp('toolu_1', 'Gift 🎁'.slice(0, 6)), TOLD],
    { told: /Gift �/ },
  ),
  {
    name: '`call_0` in two turns',
    mode: WHOLE_AND_STREAMED,
    setUp(cell) {
      const turns = [ASKED, ...lookUp('call_0'), ...lookUp('call_0'), TOLD];
      const history = inEachShape(turns);
      return {
        ...strictHost(cell),
        script: [ANSWER],
        agent: { model: CLAUDE, history },
        check: (seen) => assertRepaired(seen, 1, REPAIRING_CALLS),
        control: {
          agent: { model: { ...CLAUDE, id: 'kimi-k2' }, history },
          check: assertUntouched,
        },
      };
    },
  },
  {
    name: "The first model's call ids after a fallback",
    mode: WHOLE_AND_STREAMED,
    stacks: FRAMEWORKS,
    setUp(cell) {
      const call = { toolCalls: [{ ...REFUND_CALL, id: 'functions.refund:0' }] };
      return {
        ...strictHost(cell),
        script: [call, { status: 503 }, ANSWER],
        agent: { model: KIMI, fallback: modelOn(cell.stack, CLAUDE, MISTRAL) },
        rig: { retry: { maxAttempts: 1 } },
        check(seen) {
          assertRepaired(seen, 3);
          assertOneRefund(seen);
        },
        control: { script: [call, ANSWER], check: assertUntouched },
      };
    },
  },
  {
    name: 'A tool name that the provider refuses',
    mode: WHOLE_AND_STREAMED,
    stacks: FRAMEWORKS,
    setUp(cell) {
      const schema = z.object({});
      // The Agents SDK replaces a dot itself, but lets a name be of any length.
      const refused = cell.stack === 'openai-agents' ? `orders_${'get'.repeat(20)}` : 'orders.get';
      const tools = [
        { name: refused, description: 'Gets it.', schema, execute: async () => 'late' },
      ];
      return {
        ...strictHost(cell),
        script({ body, toolResults }) {
          const [name = ''] = /orders[^"]*/.exec(JSON.stringify(body.tools)) ?? [];
          return toolResults[0]?.includes('late') ? ANSWER : { toolCalls: [{ name }] };
        },
        agent: { tools },
        scenario: (agent) => agent.run().then(agent.replay),
        check: (seen) => assertRepaired(seen, 2, REPAIRING_CALLS),
        control: { agent: { tools, model: KIMI }, check: assertUntouched },
      };
    },
  },
  {
    name: 'A thinking signature from another host',
    mode: WHOLE_AND_STREAMED,
    setUp(cell) {
      const signed = (signature: string): Turn[] => [ASKED, { says: 'It is late.', signature }];
      return {
        ...strictHost(cell, { verifies: (signature) => signature.startsWith('own') }),
        script: [ANSWER],
        agent: { model: CLAUDE, history: inEachShape([...signed('own-1'), ...signed('other')]) },
        check(seen) {
          assertRepaired(seen, 2);
          assert.match(lastBody(seen), /own-1/, 'drops its own thinking');
        },
        control: {
          agent: { model: CLAUDE, history: inEachShape(signed('own-1')) },
          check: assertUntouched,
        },
      };
    },
  },
  {
    name: 'An overflow from a 2 MB result',
    mode: WHOLE_AND_STREAMED,
    setUp: (cell) => ({
      ...strictHost(cell, WINDOW),
      script: refundThenAnswer,
      agent: { model: cell.stack === 'raw-sdk' ? CLAUDE : DEFAULT_MODEL },
      refund: async () => 'A line of the ledger. '.repeat(100_000),
      rig: { gate: { maxResultChars: cell.stack === 'raw-sdk' ? Infinity : undefined } },
      check(seen) {
        assertRepaired(seen, 3);
        assert.match(lastBody(seen), /ledger.*was cut/, 'model not told');
        assertOneRefund(seen);
      },
      control: {
        refund: async () => 'A line of the ledger. '.repeat(5000),
        check: assertUntouched,
      },
    }),
  },
  {
    name: 'A result over `maxResultChars`',
    mode: WHOLE_AND_STREAMED,
    script: refundThenAnswer,
    refund: async () => 'x'.repeat(5000),
    rig: { gate: { maxResultChars: 1000 } },
    check(seen) {
      assertAnswer(seen);
      const [result = ''] = seen.requests[1]?.toolResults ?? [];
      assert.ok(result.length <= 1000, 'not cut');
      assert.match(result, /was cut/, 'model not told');
    },
    control: {
      refund: async () => 'x'.repeat(900),
      check: (seen) => assert.match(lastBody(seen), /x{900}/, 'cut'),
    },
  },
  {
    name: 'An overflow that `onContextOverflow` can shrink',
    mode: WHOLE_AND_STREAMED,
    stacks: FRAMEWORKS,
    setUp: (cell) => ({
      ...strictHost(cell, WINDOW),
      script: [ANSWER],
      agent: { history: inEachShape([{ user: 'Some words. '.repeat(20_000) }, TOLD]) },
      rig: {
        retry: {
          onContextOverflow: (_, { messages = [] }) =>
            fitContext(messages, { maxTokens: 10_000 }).fitted,
        },
      },
      check(seen) {
        assertAnswer(seen);
        assertRequests(seen, 2);
        assertEvent(seen, 'retry.context_overflow');
      },
      control: {
        agent: { history: inEachShape(VALID) },
        check(seen) {
          assertUntouched(seen);
          assertEvent(seen, 'retry.context_overflow', false);
        },
      },
    }),
  },
];

interface Expectations {
  readonly told?: RegExp;
  readonly otherwise?: ModelChoice;
  readonly repairedBy?: readonly StackName[];
}

/** Claude, or else `otherwise`, gets a history that it accepts at the first request. */
function brokenHistory(
  name: string,
  turns: readonly Turn[],
  { told, otherwise = DEFAULT_MODEL, repairedBy }: Expectations = {},
): Fault {
  const agentOn = ({ stack }: Cell, history: readonly Turn[]): Trial['agent'] => ({
    model: modelOn(stack, CLAUDE, otherwise),
    history: inEachShape(history),
  });
  return {
    name,
    mode: WHOLE_AND_STREAMED,
    setUp: (cell) => ({
      ...strictHost(cell),
      script: [ANSWER],
      agent: agentOn(cell, turns),
      check(seen) {
        assertRepaired(seen, 1, repairedBy);
        if (told) assert.match(lastBody(seen), told, 'model not told');
      },
      control: { agent: agentOn(cell, VALID), check: assertUntouched },
    }),
  };
}

/** A stack among `repairedBy` gets there first, so the rig must find nothing left to repair. */
function assertRepaired(seen: Seen, requests: number, repairedBy: readonly StackName[] = []): void {
  assertAnswer(seen);
  assertRequests(seen, requests);
  assertEvent(seen, 'retry.history_repaired', !repairedBy.includes(seen.stack));
}

function assertUntouched(seen: Seen): void {
  assertAnswer(seen);
  assertRequests(seen, seen.requests.length);
  assertEvent(seen, 'retry.history_repaired', false);
}

function lastBody({ received }: Seen): string {
  return received.at(-1)?.text ?? '';
}

/** A server that holds requests to its provider's rules, and the stack's agent as the docs build it. */
function strictHost({ stack }: Cell, host?: Host): Pick<Trial, 'server' | 'build'> {
  return {
    server: ({ request, text }, play) => rejectionOf(request.url, text, host) ?? play(),
    build: { 'ai-sdk': aiSdkAgent, mastra: mastraAgent, 'raw-sdk': rawAgent }[stack as string],
  };
}

const aiSdkAgent: Stack = (setup) => async () => {
  const { rig } = setup;
  const prepareStep = ({ messages }: { messages: ModelMessage[] }) =>
    rig && { messages: repairMessages(messages, { onEvent: rig.onEvent }) };
  return (await loadStack('ai-sdk'))({ ...setup, settings: { aiSdk: { prepareStep } } })();
};

/** Mastra would drop a call that has no result, and the model would not know that it may have run. */
const mastraAgent: Stack = (setup) => async () => {
  const { rig } = setup;
  const given = (setup.history?.aiSdk ?? []) as ModelMessage[];
  const aiSdk = rig ? repairMessages(given, { onEvent: rig.onEvent }) : given;
  return (await loadStack('mastra'))({ ...setup, history: { aiSdk } })();
};

/** Without a rig it sends what it has, through one that does nothing for it. */
const rawAgent: Stack = (setup) => async () => {
  const { connect } = await import('../stacks/raw-clients.js');
  const rig = setup.rig ?? createRig({ gate: { maxResultChars: Infinity } });
  for (const tool of toolsOf(setup)) rig.gate.registerTool(tool);
  const { prompt, ask } = connect(setup, rig);
  const messages = [...(setup.history?.raw ?? []), prompt];
  const model = setup.model?.id;

  function send(rejection?: unknown): Promise<object> {
    if (!setup.rig) return ask(messages);
    const { request, repairs } = repairHistory('anthropic', { model, messages }, { rejection });
    if (repairs.length > 0) rig.onEvent({ type: 'retry.history_repaired', model, repairs });
    return ask(request.messages);
  }

  for (;;) {
    const turn = await handleResponse(rig.gate, await send().catch(send));
    if (turn.done) return turn.text;
    messages.push(...(turn.messages as object[]));
  }
};
