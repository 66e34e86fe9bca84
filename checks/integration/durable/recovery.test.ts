import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { rigModel } from '@agentrig/all/ai-sdk';
import { rigMiddleware } from '@agentrig/all/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { ChatOpenAI } from '@langchain/openai';
import { streamText } from 'ai';
import { createAgent, tool } from 'langchain';
import OpenAI from 'openai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { MODEL } from '../rig/agent.test-support.js';
import { newWorld, say, TICKET } from './world.test-support.js';

const CLIENT = { baseURL: 'http://127.0.0.1:9/v1', apiKey: 'test' };
const messages = [{ role: 'user', content: 'Refund A1.' }];

async function worldWithStalledRun(model, options) {
  const world = newWorld(model, options);
  await world.crash((rig, die) => rig.run(TICKET, die));
  return world;
}

function agentOf(rig, fetch, tools = []) {
  const model = new ChatOpenAI({
    model: MODEL,
    apiKey: 'test',
    configuration: { ...CLIENT, fetch },
  });
  return createAgent({ model, tools, middleware: [rigMiddleware(rig)] });
}

function textOf(rig, fetch) {
  return streamText({ model: rigModel(rig, createOpenAI({ ...CLIENT, fetch })(MODEL)), messages });
}

async function* answerOf(rig) {
  yield await say(rig, 'a');
}

describe('a recovered run that returns a stream', () => {
  it.each([
    ['a LangGraph stream', (rig, fetch) => agentOf(rig, fetch).stream({ messages })],
    ['the result of streamText', textOf],
    ['a response', (rig, fetch) => textOf(rig, fetch).toUIMessageStreamResponse()],
    ['a generator', answerOf],
    ['a Node stream', (rig) => Readable.from(answerOf(rig))],
    [
      "a client's stream",
      ({ fetch }) =>
        new OpenAI({ ...CLIENT, fetch }).chat.completions.create({
          model: MODEL,
          messages,
          stream: true,
        }),
    ],
  ])('is finished with %s, although it has no reader', async (_, open) => {
    const world = await worldWithStalledRun(scriptedModel(['Refunded.']));
    const rig = world.start();
    expect(await rig.runs.recover(() => open(rig, world.model))).toMatchObject([
      { status: 'done' },
    ]);
    expect(world.model.requests).toHaveLength(1);
  });

  it('fails, and is reported, if the stream breaks', async () => {
    const onEvent = vi.fn();
    const model = scriptedModel([
      { text: 'Order A1 is refunded.', fault: 'end-early', afterChunks: 1 },
    ]);
    const rig = (await worldWithStalledRun(model, { onEvent })).start();
    const work = () => agentOf(rig, model).stream({ messages }, { streamMode: 'messages' });
    expect(await rig.runs.recover(work)).toMatchObject([{ status: 'failed' }]);
    expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: 'rig.recovery_failed' }));
  });
});

describe('rig.flush', () => {
  it('waits for a recovery that nobody awaits', async () => {
    const rig = (await worldWithStalledRun()).start();
    void rig.runs.recover(() => sleep(50));
    await rig.flush();
    expect(await rig.runs.get(TICKET.id)).toMatchObject({ status: 'done' });
  });

  it('does not wait for the recovery that calls it', async () => {
    const rig = (await worldWithStalledRun()).start();
    expect(await rig.runs.recover(() => rig.flush())).toMatchObject([{ status: 'done' }]);
  });

  it('resolves although the recovery rejects', async () => {
    const rig = newWorld().start({ state: undefined });
    const refused = expect(rig.runs.recover(() => {})).rejects.toThrow('state');
    await expect(rig.flush()).resolves.toBeUndefined();
    await refused;
  });
});

it('gives a LangChain agent its answer when the scripted model has restarted too', async () => {
  const toolCalls = [{ name: 'refund', arguments: {} }];
  const tools = [tool(() => 'paid', { name: 'refund', schema: z.object({}) })];
  const run = (rig, answer) => {
    const fetch = scriptedModel(({ toolResults }) =>
      toolResults.length > 0 ? answer() : { toolCalls },
    );
    return rig.run(TICKET, () => agentOf(rig, fetch, tools).invoke({ messages }));
  };
  const world = newWorld();
  await world.crash(run);
  const state = await run(world.start(), () => 'Refunded.');
  expect(state.messages.map(({ text }) => text)).toEqual(['Refund A1.', '', 'paid', 'Refunded.']);
});
