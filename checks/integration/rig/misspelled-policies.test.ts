// A gate that is used without a rig warns of a policy whose name is misspelled.
import { AgenticGate } from '@agentrig/gate';
import { gateTools as gateAiSdkTools } from '@agentrig/gate/ai-sdk';
import { gateMiddleware, gateTools } from '@agentrig/gate/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { ChatOpenAI } from '@langchain/openai';
import { generateText, tool as sdkTool } from 'ai';
import { createAgent, tool } from 'langchain';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';

const schema = z.object({});
const NAMES = ['get_order', 'set_order'];
const CALL = { toolCalls: [{ name: 'get_order', arguments: {} }] };
const client = () => ({ baseURL: 'http://127.0.0.1/v1', fetch: scriptedModel([CALL, 'Done.']) });
const tools = () => NAMES.map((name) => tool(() => 'ok', { name, description: name, schema }));
const model = () => new ChatOpenAI({ model: 'gpt-4o', apiKey: 'test', configuration: client() });
const input = { messages: [{ role: 'user', content: 'Hello' }] };

const stacks: Record<string, (gate: AgenticGate) => Promise<unknown>> = {
  'the AI SDK'(gate) {
    const order = sdkTool({ inputSchema: schema, execute: () => 'ok' });
    return generateText({
      model: createOpenAI({ apiKey: 'test', ...client() })('gpt-4o'),
      tools: {
        ...gateAiSdkTools(gate, { get_order: order }),
        ...gateAiSdkTools(gate, { set_order: order }),
      },
      prompt: 'Hello',
    });
  },
  "LangChain's tools": (gate) =>
    createAgent({ model: model(), tools: gateTools(gate, tools()) }).invoke(input),
  "LangChain's middleware": (gate) =>
    createAgent({ model: model(), tools: tools(), middleware: [gateMiddleware(gate)] }).invoke(
      input,
    ),
};

afterEach(() => void vi.restoreAllMocks());

describe.each(Object.entries(stacks))('on %s', (_name, run) => {
  async function warningsWith(policyName: string): Promise<unknown[]> {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    await run(new AgenticGate({ tools: { [policyName]: { once: () => 'A1' } } }));
    return warn.mock.calls.flat();
  }

  it('warns when a tool runs without the policy that was meant for it', async () => {
    expect(await warningsWith('getOrder')).toEqual([
      expect.stringMatching(/policy for 'getOrder'.*you meant 'get_order'/),
    ]);
  });

  it.each(['get_order', 'set_order', 'refund'])('accepts a policy for %s', async (name) => {
    expect(await warningsWith(name)).toEqual([]);
  });
});
