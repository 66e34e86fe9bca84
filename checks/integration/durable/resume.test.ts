import {
  Budget,
  BudgetExceededError,
  createRig,
  InterruptedCallError,
  JournalError,
  memorySink,
  RunBusyError,
  withFallback,
} from '@agentrig/all';
import { scriptedModel } from '@agentrig/providers/testing';
import OpenAI from 'openai';
import { describe, expect, it, vi } from 'vitest';
import { CALL_USD, MODEL, ORDER, USAGE } from '../rig/agent.test-support.js';
import { echoModel, never, newWorld, say, TICKET } from './world.test-support.js';

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const clientOf = (rig, apiKey = 'test') =>
  new OpenAI({ apiKey, baseURL: 'http://127.0.0.1:9/v1', fetch: rig.fetch, maxRetries: 0 });
const journalOf = async ({ state }) =>
  (await state.journal.entries({ id: TICKET.id, tenant: undefined })).join('\n');

describe('a durable run', () => {
  it('needs a state and an id', async () => {
    await expect(createRig().run(TICKET, () => 1)).rejects.toThrow(/needs a state/);
    await expect(
      newWorld()
        .start()
        .run({ durable: true }, () => 1),
    ).rejects.toThrow(/needs an id/);
  });

  it('serves its finished calls and steps, goes live after them, and is then served whole', async () => {
    const world = newWorld();
    const clock = vi.fn(() => new Date());
    const resumed = [];
    const agent = (rig, die) =>
      rig.run({ ...TICKET, input: { topic: 'a' } }, async (run) => {
        resumed.push(run.isResumed);
        const today = await run.step('today', clock);
        const first = await say(rig, run.input.topic);
        await die?.();
        return [today, first, await say(rig, 'b'), run.cost.totalCostUsd];
      });

    await world.crash(agent);
    const result = await agent(world.start());
    expect(result).toEqual([clock.mock.results[0].value, 'a #0', 'b #1', 2 * CALL_USD]);
    expect(await Promise.all([agent(world.start()), agent(world.start())])).toEqual([
      result,
      result,
    ]);
    expect(world.model.requests).toHaveLength(2);
    expect(clock).toHaveBeenCalledOnce();
    expect(resumed).toEqual([false, true, true, true]);
  });

  it("is not another tenant's run of the same id", async () => {
    const rig = newWorld().start();
    const run = (tenant) => rig.run({ ...TICKET, tenant }, () => say(rig, 'a'));
    expect([await run('x'), await run('y'), await run(), await run('x')]).toEqual([
      'a #0',
      'a #1',
      'a #2',
      'a #0',
    ]);
  });

  it('matches parallel calls by content, and equal calls by their order', async () => {
    const world = newWorld();
    const agent = (prompts) => (rig, die) =>
      rig.run(TICKET, async () => {
        const replies = [];
        for (const prompt of prompts) replies.push(await say(rig, prompt));
        await die?.();
        return replies;
      });
    await world.crash(agent(['a', 'b', 'a']));
    expect(await agent(['b', 'a', 'a'])(world.start())).toEqual(['b #1', 'a #0', 'a #2']);
  });

  it('serves parallel calls in the order in which they finished', async () => {
    const world = newWorld();
    const agent = (rig, die) =>
      rig.run(TICKET, async (run) => {
        const order = [];
        await Promise.all(
          [30, 1].map((ms) => run.step(`wait ${ms}`, () => pause(ms)).then(() => order.push(ms))),
        );
        await die?.();
        return order;
      });
    await world.crash(agent);
    expect(await agent(world.start())).toEqual([1, 30]);
  });

  it('takes a branch that had not begun for new, however slowly the other is served', async () => {
    const world = newWorld();
    const slow = async (rig) => [await say(rig, 'a'), await pause(700), await say(rig, 'b')];
    await world.crash((rig, die) => rig.run(TICKET, () => slow(rig).then(die)));
    const rig = world.start();
    expect(await rig.run(TICKET, () => Promise.all([slow(rig), say(rig, 'c')]))).toEqual([
      ['a #0', undefined, 'b #1'],
      'c #2',
    ]);
  });

  it('serves the calls inside an idempotent tool that runs again, and inside an inner run', async () => {
    const world = newWorld(echoModel(), { gate: { tools: { research: { idempotent: true } } } });
    const agent = (rig, die) =>
      rig.run(TICKET, async () => {
        const execute = () =>
          rig.run(async (inner) => [await say(rig, inner.id), await die?.(), await say(rig, 'b')]);
        const { data } = await rig.gate.guard({ name: 'research', execute }, { arguments: {} });
        return data;
      });
    await world.crash(agent);
    expect(await agent(world.start())).toEqual([expect.stringMatching(/#0$/), undefined, 'b #1']);
  });

  it('has one owner', async () => {
    const world = newWorld();
    await world.start().run(TICKET, async () => {
      await expect(world.start().run(TICKET, () => 1)).rejects.toBeInstanceOf(RunBusyError);
    });
  });

  it('refuses a call that comes after its end', async () => {
    const world = newWorld();
    const rig = world.start();
    const { late } = await rig.run(TICKET, () => ({
      late: pause(100)
        .then(() => say(rig, 'a'))
        .catch((error) => error),
    }));
    expect(JournalError.find(await late)?.reason).toBe('ended');
    expect(world.model.requests).toEqual([]);
  });

  it('records what it serves, so that the last attempt replays', async () => {
    const world = newWorld();
    const sink = memorySink();
    const work = (rig, die) => async (run) => [
      run.input,
      await run.step('id', () => crypto.randomUUID()),
      await say(rig, 'a'),
      await die?.(),
      await say(rig, 'b'),
    ];
    await world.crash((rig, die) => rig.run({ ...TICKET, input: 7 }, work(rig, die)));
    const rig = world.start({ trace: sink, record: true });
    const result = await rig.run(TICKET, work(rig));
    expect(await rig.replay(sink.lines, work(rig))).toEqual(result);
    expect(
      sink.lines.filter(({ type, name }) => type === 'span' && name === 'llm_call'),
    ).toHaveLength(1);
  });
});

describe('a stream', () => {
  const open = (rig) =>
    clientOf(rig).chat.completions.create({
      model: MODEL,
      messages: [{ role: 'user', content: 'one two three' }],
      stream: true,
    });

  it('is served as its chunks, and asked again if the crash cut it', async () => {
    const world = newWorld();
    const agent = (dieAt) => (rig, die) =>
      rig.run(TICKET, async () => {
        const pieces = [];
        for await (const { choices } of await open(rig)) {
          if (choices[0]?.delta.content) pieces.push(choices[0].delta.content);
          if (dieAt === 'middle' && pieces.length > 0) await die();
        }
        if (dieAt === 'end') await die();
        return pieces;
      });
    const slowly = scriptedModel(() => ({ text: 'cut off here', fault: 'stall', afterChunks: 2 }));
    await world.crash(agent('middle'), { fetch: slowly });
    await world.crash(agent('end'));
    const pieces = await agent()(world.start());
    expect(pieces.join('')).toBe('one two three #0');
    expect(pieces.length).toBeGreaterThan(1);
    expect(world.model.requests).toHaveLength(1);
  });

  it('shows a tool call only once it is committed', async () => {
    const world = newWorld(
      scriptedModel([{ toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }] }]),
    );
    const rig = world.start();
    const seen = await rig.run(TICKET, async () => {
      for await (const { choices } of await open(rig))
        if (choices[0]?.delta.tool_calls) return journalOf(world);
    });
    expect(seen).toContain('"type":"end"');
  });
});

describe('a failure', () => {
  const outageFor = (isDown) =>
    scriptedModel(({ model, index }) =>
      isDown(model) ? { status: 503 } : { text: `${model} #${index}`, usage: USAGE },
    );
  const withBackup = (rig, prompt) =>
    withFallback([() => say(rig, prompt), () => say(rig, prompt, { model: 'gpt-4o' })]);

  it('is served again if the run went on, and tried again if the run ended on it', async () => {
    let isDown = (model) => model === MODEL;
    const world = newWorld(outageFor((model) => isDown(model)));
    const agent = (rig, outage) =>
      rig.run(TICKET, async () => [
        await withBackup(rig, 'a'),
        outage?.(),
        await withBackup(rig, 'b'),
      ]);

    await expect(
      agent(world.start(), () => {
        isDown = () => true;
      }),
    ).rejects.toThrow();
    expect(await world.start().runs.get(TICKET.id)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('503'),
    });
    isDown = () => false;
    expect(await agent(world.start())).toEqual(['gpt-4o #1', undefined, `${MODEL} #4`]);
  });

  it('is tried again if it ended the run after another branch had gone on', async () => {
    let isDown = true;
    const world = newWorld(outageFor((model) => isDown && model === 'gpt-4o'));
    const agent = (rig) =>
      rig.run(TICKET, async () => {
        const failing = say(rig, 'a', { model: 'gpt-4o' });
        await failing.catch(() => {});
        return [await say(rig, 'b'), await failing];
      });
    await expect(agent(world.start())).rejects.toThrow();
    isDown = false;
    expect(await agent(world.start())).toEqual([`${MODEL} #1`, 'gpt-4o #2']);
  });

  it('of a tool that must not run twice is kept, even if the run ended on it', async () => {
    const world = newWorld();
    const execute = vi.fn(() => Promise.reject(new Error('The mail server hung up.')));
    const agent = (rig) =>
      rig.run(TICKET, async () => {
        throw (await rig.gate.guard({ name: 'email', execute }, { arguments: {} })).cause;
      });
    await expect(agent(world.start())).rejects.toThrow('hung up');
    await expect(agent(world.start())).rejects.toThrow('hung up');
    expect(execute).toHaveBeenCalledOnce();
  });

  it('stands in for a request in flight whose hosted tool may have run', async () => {
    const world = newWorld(scriptedModel(() => 'Done.'));
    const tools = [
      {
        type: 'mcp',
        server_label: 'bank',
        server_url: 'http://127.0.0.1:9',
        require_approval: 'never',
      },
    ];
    const agent = (rig) =>
      rig.run(TICKET, () => clientOf(rig).responses.create({ model: MODEL, input: 'Pay.', tools }));
    await world.crashInRequest(agent);

    expect(
      InterruptedCallError.find(await agent(world.start()).catch((error) => error))?.message,
    ).toContain('run bank');
    expect(world.model.requests).toEqual([]);
    expect((await agent(world.start())).output_text).toBe('Done.');
  });
});

describe('spending', () => {
  it('carries over with its limit, and a run that spent it goes on under a higher one', async () => {
    const world = newWorld();
    const agent = (rig, die, budgetUsd) =>
      rig.run({ ...TICKET, budgetUsd }, async () => {
        for (const prompt of ['a', 'b']) await say(rig, prompt);
        await die?.();
        for (const prompt of ['c', 'd']) await say(rig, prompt);
      });
    await world.crash((rig, die) => agent(rig, die, 3 * CALL_USD));
    expect(
      BudgetExceededError.find(await agent(world.start()).catch((error) => error)),
    ).toBeDefined();
    expect(world.model.requests).toHaveLength(3);
    await agent(world.start(), undefined, 1);
    expect((await world.start().runs.get(TICKET.id)).spentUsd).toBeCloseTo(4 * CALL_USD, 10);
  });

  it('counts a call that was in flight as its reservation', async () => {
    const world = newWorld();
    const agent = (rig) =>
      rig.run({ ...TICKET, budgetUsd: 0.01 }, (run) =>
        say(rig, 'a', { max_tokens: 10_000 }).then(() => run.cost.totalCostUsd),
      );
    await world.crashInRequest(agent);
    expect((await world.start().runs.get(TICKET.id)).spentUsd).toBeGreaterThanOrEqual(0.006);
    expect(
      BudgetExceededError.find(await agent(world.start()).catch((error) => error)),
    ).toBeDefined();
  });

  it("carries over in an inner run's own budget", async () => {
    const world = newWorld();
    const agent = (rig, die) =>
      rig.run(TICKET, () =>
        rig.run({ budgetUsd: 1.2 * CALL_USD }, async () => [
          await say(rig, 'a'),
          await die?.(),
          await say(rig, 'b'),
        ]),
      );
    await world.crash(agent);
    expect(
      BudgetExceededError.find(await agent(world.start()).catch((error) => error)),
    ).toBeDefined();
  });

  it('counts a served call and a charge once in a shared budget', async () => {
    const world = newWorld();
    const budget = new Budget({ limitUsd: 5, key: 'acme', store: world.state.budgets });
    const agent = (rig, die) =>
      rig.run({ ...TICKET, budgets: [budget] }, async (run) => {
        await say(rig, 'a');
        await run.cost.charge({ usd: 1 });
        await die?.();
      });
    await world.crash(agent);
    await agent(world.start());
    await agent(world.start());
    expect((await budget.status()).spentUsd).toBeCloseTo(1 + CALL_USD, 10);
  });
});

describe('the journal', () => {
  it('gives values back exactly, secrets in results included', async () => {
    const world = newWorld();
    const value = {
      password: 'sk-abcdefghijklmnopqrstuvwxyz123456',
      kinds: [
        new Date(5),
        7n,
        -0,
        Number.NaN,
        undefined,
        new Map([[1, new Set(['\0\ud800'])]]),
        Buffer.from('ab'),
      ],
      $: { '#': 1 },
    };
    const agent = (rig) =>
      rig.run(TICKET, () =>
        rig.gate.guard({ name: 'read', execute: () => value }, { arguments: {} }),
      );
    await agent(world.start());
    const { data } = await agent(world.start());
    expect(data).not.toBe(value);
    expect(data).toStrictEqual(value);
  });

  const cycle = { rows: [] };
  cycle.rows.push(cycle);
  it.each([
    [
      '$.rows[1].price',
      {
        rows: [
          {},
          {
            price: new (class Decimal {
              toJSON() {
                return '1';
              }
            })(),
          },
        ],
      },
    ],
    ['$.next', { next() {} }],
    ['$.rows[0]', cycle],
    ['$', new Response('')],
  ])(
    'refuses a result that would come back changed at %s, even if the error is swallowed',
    async (path, value) => {
      const rig = newWorld().start();
      const error = await rig
        .run(TICKET, (run) => run.step('load', () => value).catch(() => 'fine'))
        .catch((error) => error);
      expect(error).toMatchObject({
        name: 'JournalError',
        reason: 'unstorable',
        path,
        message: expect.stringContaining(path),
      });
    },
  );

  it('holds no credentials', async () => {
    const key = 'sk-proj-abcdefghijklmnopqrstuvwxyz123456';
    const world = newWorld(
      scriptedModel([
        { status: 401, body: { error: { message: `Incorrect API key provided: ${key}` } } },
        'Fine.',
      ]),
    );
    const rig = world.start();
    const tools = [
      {
        type: 'mcp',
        server_label: 'docs',
        authorization: 'hunter2',
        headers: { 'X-Api-Key': 'hunter2' },
      },
    ];
    const failure = Object.assign(new Error('No.'), {
      config: { headers: { Authorization: 'Bearer hunter2' } },
    });
    await rig.run(TICKET, async () => {
      const send = () => clientOf(rig, key).responses.create({ model: MODEL, input: 'Go', tools });
      await send().catch(send);
      await rig.gate.guard(
        { name: 'call', execute: () => Promise.reject(failure) },
        { arguments: {} },
      );
    });
    expect(await journalOf(world)).toMatch(/Incorrect API key/);
    expect(await journalOf(world)).not.toMatch(/hunter2|abcdefghijklmnop/);
  });

  it('stores a history once, however often the run is resumed', async () => {
    const world = newWorld(scriptedModel(() => 'Fine.'));
    const messages = [];
    for (let step = 0; step < 10; step++) {
      messages.push({
        role: 'user',
        content: crypto.getRandomValues(Buffer.alloc(5000)).toString('hex'),
      });
      await world.crash((rig, die) =>
        rig.run(TICKET, async () => {
          for (const count of messages.keys())
            await say(rig, '', { messages: messages.slice(0, count + 1) });
          await die();
        }),
      );
    }
    expect((await journalOf(world)).length).toBeLessThan(120_000);
  });

  it.each([1, 2, 3, 4])(
    'stops the run when write %i fails, and the run can be resumed',
    async (failing) => {
      const world = newWorld();
      const execute = vi.fn(() => 'sent');
      const agent = (rig) =>
        rig.run(TICKET, async () => {
          rig.gate.registerTool({ name: 'email', schema: ORDER, execute });
          const text = await say(rig, 'a').catch(() => 'swallowed');
          const result = await rig.gate
            .interceptAndExecute('email', { orderId: text })
            .catch(() => 'swallowed');
          return [text, result.data ?? result.reason];
        });
      let writes = 0;
      const { journal } = world.state;
      const write = (...args) =>
        ++writes === failing
          ? Promise.reject(new Error('The disk is full.'))
          : journal.write(...args);

      const stopped = agent(
        world.start({ state: { ...world.state, journal: { ...journal, write } } }),
      );
      await expect(stopped).rejects.toMatchObject({
        reason: 'store_failed',
        message: expect.stringContaining('disk is full'),
      });
      expect([world.model.requests.length, execute.mock.calls.length]).toEqual([
        Number(failing > 1),
        Number(failing > 3),
      ]);
      expect((await world.start().runs.get(TICKET.id)).status).toBe('stalled');
      expect(await agent(world.start())).toEqual(['a #0', 'sent']);
      expect(execute).toHaveBeenCalledOnce();
    },
  );

  it('says so if a newer release wrote it', async () => {
    const world = newWorld();
    const lease = { id: TICKET.id, tenant: undefined, owner: 'newer' };
    await world.state.journal.open(lease, { from: [], setup: '{"v":2}' });
    await world.state.journal.close(lease, {
      offset: 0,
      entries: [],
      spentUsd: 0,
      status: 'stalled',
    });
    await expect(world.start().run(TICKET, never)).rejects.toThrow(
      /format version 2.*newer release/,
    );
  });
});
