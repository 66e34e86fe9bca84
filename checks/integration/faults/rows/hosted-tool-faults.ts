// Each request that reaches the server stands for one run of the provider's tool.
import {
  ANSWER,
  assertAnswer,
  assertEvent,
  assertRequests,
  assertThrows,
  type Fault,
  FRAMEWORKS,
  type Seen,
  type Trial,
  WHOLE_AND_STREAMED,
} from '../fault.js';
import { type AgentVariant, MODEL, type StackName } from '../stack.js';

const SERVER_URL = 'https://shop.example/mcp';

/** An agent that offers one of OpenAI's hosted tools. */
function offering(type: 'mcp' | 'web_search', stack: StackName): AgentVariant {
  const isMcp = type === 'mcp';
  const args = isMcp
    ? { serverLabel: 'shop', serverUrl: SERVER_URL, requireApproval: 'never' }
    : {};
  const fields = isMcp && {
    server_label: 'shop',
    server_url: SERVER_URL,
    require_approval: 'never',
  };
  const tools = [{ type, ...fields }];
  const hosted = { type: 'provider', id: `openai.${type}`, isProviderExecuted: true, args };
  return {
    model: { client: 'responses', id: MODEL },
    fallback: FRAMEWORKS.includes(stack) ? { client: 'responses', id: 'gpt-4o' } : undefined,
    settings: {
      aiSdk: { tools: { hosted } },
      langchain: { modelKwargs: { tools } },
      raw: { tools },
      openaiAgents: { hostedTools: [{ type: 'hosted_tool', name: type, providerData: tools[0] }] },
    },
  };
}

function notRepeated(seen: Seen): void {
  assertThrows(seen);
  assertRequests(seen, 1);
  assertEvent(seen, 'retry.not_repeated');
}

function retried(seen: Seen): void {
  assertAnswer(seen);
  assertRequests(seen, 2);
}

function row(name: string, trial: (stack: StackName) => Trial): Fault {
  return {
    name,
    mode: WHOLE_AND_STREAMED,
    setUp: ({ stack }) => ({ agent: offering('mcp', stack), ...trial(stack) }),
  };
}

export const hostedToolFaults: readonly Fault[] = [
  row('The connection drops during a hosted tool', (stack) => ({
    script: [{ fault: 'disconnect' }, ANSWER],
    check: notRepeated,
    control: { agent: offering('web_search', stack), check: retried },
  })),
  row('A hosted tool outlasts the time limit', () => ({
    rig: { retry: { attemptTimeoutMs: 1500 } },
    script: [{ fault: 'stall' }, ANSWER],
    check: notRepeated,
    control: {
      rig: { retry: { safeHostedTools: ['shop'] } },
      script: [{ status: 504 }, ANSWER],
      check: retried,
    },
  })),
  row('A 502 after a hosted tool may have run', () => ({
    script: [{ status: 502 }, ANSWER],
    check: notRepeated,
    control: { script: [{ status: 429 }, ANSWER], check: retried },
  })),
  row('An empty reply after a hosted tool may have run', (stack) => ({
    script: ['', ANSWER],
    check(seen) {
      assertRequests(seen, 1);
      assertEvent(seen, 'retry.empty_returned');
    },
    control: { agent: offering('web_search', stack), check: retried },
  })),
];
