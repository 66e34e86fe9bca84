import { createRig, memorySink } from '@agentrig/all';
import { rigChatModel, rigMiddleware } from '@agentrig/all/langchain';
import { serve } from '@agentrig/internal/testing/serve';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatGroq } from '@langchain/groq';
import { ChatOllama } from '@langchain/ollama';
import { createAgent } from 'langchain';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  CALL_REFUND,
  CUT_OFF,
  QUICK,
  REFUND,
  refundTool,
  textOf,
  thrownBy,
  WAYS,
} from './apps.test-support.js';

const INTEGRATIONS: Record<string, (baseUrl: string) => BaseChatModel> = {
  Gemini: (baseUrl) =>
    new ChatGoogleGenerativeAI({ model: 'gemini-2.5-flash', apiKey: 'test', baseUrl }),
  Groq: (baseUrl) => new ChatGroq({ model: 'llama-3.3-70b-versatile', apiKey: 'test', baseUrl }),
  Ollama: (baseUrl) => new ChatOllama({ model: 'llama3.2', baseUrl }),
};

describe.each(Object.entries(INTEGRATIONS))('%s', (_, connect) => {
  async function setUp(script: Script) {
    const play = scriptedModel(script);
    const server = await serve(play);
    onTestFinished(() => server.close());
    const trace = memorySink();
    const rig = createRig({ retry: QUICK, trace, record: true, onEvent() {} });
    const { refund, runs } = refundTool();
    const model = connect(server.url);
    const agent = createAgent({ model, tools: [refund], middleware: [rigMiddleware(rig)] });
    return { rig, trace, model, agent, runs, requests: play.requests };
  }

  test.each(WAYS)('a tool loop by %s gets past a cut-off call, and replays', async (way) => {
    const { rig, trace, agent, runs, requests } = await setUp([CUT_OFF, CALL_REFUND, ANSWER]);
    expect(await rig.run(() => textOf(agent, way))).toBe(ANSWER);
    expect(await rig.replay([...trace.lines], () => textOf(agent, way))).toBe(ANSWER);
    expect(runs).toEqual([REFUND]);
    expect(requests).toHaveLength(3);
  });

  test.each(WAYS)('retries by %s do not multiply', async (way) => {
    const { agent, requests } = await setUp(() => ({ status: 503 }));
    await thrownBy(textOf(agent, way));
    expect(requests).toHaveLength(3);
  });

  test.each(WAYS.slice(1))('a stream by %s that ends early is an error', async (way) => {
    const { agent } = await setUp(() => ({ text: ANSWER, fault: 'end-early', afterChunks: 1 }));
    expect(String(await thrownBy(textOf(agent, way)))).toMatch(
      /before its final chunk|Did not receive done/,
    );
  });

  test.each(WAYS)('usage by %s is read', async (way) => {
    const { rig, agent } = await setUp([
      { text: ANSWER, usage: { inputTokens: 3000, outputTokens: 200, reasoningTokens: 150 } },
    ]);
    await textOf(agent, way);
    expect(Object.values(rig.cost.byModel())).toMatchObject([{ calls: 1, tokens: 3200 }]);
  });

  test('withStructuredOutput is repaired', async () => {
    const { rig, model } = await setUp(['{"total":"x"}', 'So: {"total":3}']);
    expect(
      await rigChatModel(rig, model)
        .withStructuredOutput(z.object({ total: z.number() }))
        .invoke('Hi'),
    ).toEqual({ total: 3 });
  });
});
