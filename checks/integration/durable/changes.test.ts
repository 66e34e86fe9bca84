import { RunChangedError } from '@agentrig/all';
import { rigChatModel, rigTools } from '@agentrig/all/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { MODEL } from '../rig/agent.test-support.js';
import { newWorld, say, TICKET } from './world.test-support.js';

const email = (rig, to, execute, id) =>
  rig.gate.guard({ name: 'email', execute }, { id, arguments: { to } });

/** Crashes after `before`, and resumes with `after`. */
async function change(before, after, options = {}) {
  const world = newWorld();
  await world.crash((rig, die) =>
    rig.run({ ...TICKET, input: 1 }, (run) => before(rig, run).then(die)),
  );
  const sent = world.model.requests.length;
  const rig = world.start();
  const outcome = await rig
    .run({ ...TICKET, ...options }, (run) => after(rig, run))
    .catch((error) => error);
  return { world, outcome, sent: world.model.requests.length - sent };
}

describe.concurrent('changed code', () => {
  const execute = vi.fn();
  const tools = [{ type: 'function', function: { name: 'lookup' } }];

  it.for([
    ['prompt', '$.messages[0].content', (rig) => say(rig, 'b')],
    ['model', '$.model', (rig) => say(rig, 'a', { model: 'gpt-4o' })],
    ['list of tools', '$.tools', (rig) => rig.declareTools(['lookup']) ?? say(rig, 'a', { tools })],
    ['first call', '$', (rig) => email(rig, 'ann', execute)],
    [
      'prompt whose error is swallowed',
      '$.messages[0].content',
      (rig) => say(rig, 'b').catch(() => 'fine'),
    ],
  ])('with another %s is refused before anything is sent', async ([, path, after]) => {
    const { outcome, sent } = await change((rig) => say(rig, 'a'), after);
    expect(outcome).toBeInstanceOf(RunChangedError);
    expect(outcome).toMatchObject({ path, message: expect.stringContaining('run.step') });
    expect(sent).toBe(0);
    expect(execute).not.toHaveBeenCalled();
  });
});

describe('a run that differs', () => {
  it('goes on once the change is undone', async () => {
    const { world } = await change(
      (rig) => say(rig, 'a'),
      (rig) => say(rig, 'b'),
    );
    const rig = world.start();
    expect(await rig.run(TICKET, () => say(rig, 'a'))).toBe('a #0');
  });

  it('in its input is refused, and left as it was', async () => {
    const { world, outcome } = await change(
      (rig) => say(rig, 'a'),
      (rig) => say(rig, 'a'),
      { input: 2 },
    );
    expect(outcome).toMatchObject({ name: 'RunChangedError', path: '$.input' });
    expect(await world.start().runs.get(TICKET.id)).toMatchObject({ status: 'stalled', input: 1 });
  });

  it('after it has finished makes no live call', async () => {
    const world = newWorld();
    const rig = world.start();
    await rig.run(TICKET, () => say(rig, 'a'));
    const longer = rig.run(TICKET, async () => [await say(rig, 'a'), await say(rig, 'b')]);
    await expect(longer).rejects.toThrow(/has finished/);
    expect(world.model.requests).toHaveLength(1);
    expect((await rig.runs.get(TICKET.id)).status).toBe('done');
  });
});

describe("onChange: 'continue'", () => {
  const CONTINUE = { onChange: 'continue' };

  it('serves the replies in order, goes on with the new code, and remembers the match', async () => {
    const execute = vi.fn(() => 'sent');
    const agent = (word) => async (rig) => [
      await say(rig, `${word} 1`),
      (await email(rig, word, execute, 'c1')).data,
      await say(rig, `${word} 2`),
    ];
    const longer = async (rig, run) => [
      await run.step('added', () => 0),
      ...(await agent('new')(rig)),
      await say(rig, 'new 3'),
    ];
    const { world, outcome } = await change(agent('old'), longer, CONTINUE);
    expect(outcome).toEqual([0, 'old 1 #0', 'sent', 'old 2 #1', 'new 3 #2']);
    const rig = world.start();
    expect(await rig.run({ ...TICKET, onChange: 'fail' }, (run) => longer(rig, run))).toEqual(
      outcome,
    );
    expect(execute).toHaveBeenCalledOnce();
  });

  it('refuses parallel calls that have both changed, but not one among them', async () => {
    const both =
      (...prompts) =>
      (rig) =>
        Promise.all(prompts.map((prompt) => say(rig, prompt)));
    expect(await change(both('a', 'b'), both('c', 'd'), CONTINUE)).toMatchObject({
      outcome: { name: 'RunChangedError' },
      sent: 0,
    });
    expect((await change(both('a', 'b'), both('c', 'a'), CONTINUE)).outcome).toEqual([
      'b #1',
      'a #0',
    ]);
  });

  it('neither repeats a tool call with other arguments nor gives it the old result', async () => {
    const execute = vi.fn();
    const { outcome } = await change(
      (rig) => email(rig, 'ann', execute),
      (rig) => email(rig, 'bob', execute),
      CONTINUE,
    );
    expect(outcome).toMatchObject({ name: 'RunChangedError', path: '$.to' });
    expect(execute).toHaveBeenCalledOnce();
  });
});

describe('with a checkpointer', () => {
  const config = { configurable: { thread_id: 't' }, durability: 'sync' };

  /** Pings twice with the same arguments, and dies before the model's turn that follows `diesAfter` pings. */
  function setUp() {
    const world = newWorld(
      scriptedModel(({ toolResults }) =>
        toolResults.length < 2
          ? { toolCalls: [{ id: 'same', name: 'ping', arguments: {} }] }
          : 'Done.',
      ),
    );
    const checkpointer = new MemorySaver();
    const ping = vi.fn(() => 'pong');
    const agentFor = (rig, { systemPrompt = 'Ping.', die } = {}) =>
      createAgent({
        model: rigChatModel(
          rig,
          new ChatOpenAI({
            model: MODEL,
            apiKey: 'test',
            configuration: { baseURL: 'http://127.0.0.1:9/v1', fetch: world.model },
          }),
        ),
        tools: rigTools(rig, [tool(ping, { name: 'ping', schema: z.object({}) })]),
        middleware: [
          {
            name: 'crash',
            wrapModelCall: async (request, handler) => {
              const reply = await handler(request);
              return die && ping.mock.calls.length === 1 ? die() : reply;
            },
          },
        ],
        systemPrompt,
        checkpointer,
      });
    const input = { messages: [{ role: 'user', content: 'Go' }] };
    const crashed = world.crash((rig, die) =>
      rig.run(TICKET, () => agentFor(rig, { die }).invoke(input, config)),
    );
    return { world, ping, agentFor, input, crashed };
  }

  it('skips what the checkpoint holds, and runs a later equal call', async () => {
    const { world, ping, agentFor, input, crashed } = setUp();
    await crashed;
    const rig = world.start();
    const { messages } = await rig.run(TICKET, (run) =>
      agentFor(rig).invoke(run.isResumed ? null : input, config),
    );
    expect(messages.at(-1).text).toBe('Done.');
    expect([world.model.requests.length, ping.mock.calls.length]).toEqual([3, 2]);
  });

  it.each([
    [
      'a changed prompt',
      (agent, run, input) =>
        agent({ systemPrompt: 'New.' }).invoke(run.isResumed ? null : input, config),
    ],
    ['the input a second time', (agent, _run, input) => agent().invoke(input, config)],
  ])('refuses %s', async (_, invoke) => {
    const { world, agentFor, input, crashed } = setUp();
    await crashed;
    const rig = world.start();
    await expect(
      rig.run(TICKET, (run) => invoke((options) => agentFor(rig, options), run, input)),
    ).rejects.toThrow(/run\.isResumed/);
    expect(world.model.requests).toHaveLength(2);
  });
});
