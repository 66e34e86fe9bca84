import { setImmediate } from 'node:timers/promises';
import {
  createRig,
  memorySink,
  type Rig,
  type RigOptions,
  type RigRun,
  StrayCallError,
} from '@agentrig/all';
import { rigModel } from '@agentrig/all/ai-sdk';
import { rigChatModel } from '@agentrig/all/langchain';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { scriptedModel } from '@agentrig/providers/testing';
import { ChatOpenAI } from '@langchain/openai';
import { generateText } from 'ai';
import PQueue from 'p-queue';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { AGENT, CALL_REFUND, modelOn, refundTool } from '../ai-sdk/app.test-support.js';
import { ask, CALL_USD, MODEL, ORDER, USAGE } from './agent.test-support.js';

type Enqueue = <Result>(job: () => Promise<Result>) => Promise<Result>;

const TENANTS = ['acme', 'bolt'];
const CLIENT = { baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test', maxRetries: 0 };

beforeEach(() => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

function setUp(options: RigOptions = {}) {
  const sink = memorySink();
  const fetch = scriptedModel(() => ({ text: 'Hi', usage: USAGE, delayMs: 1 }));
  const strays: string[] = [];
  const suspects: unknown[] = [];
  const rig = createRig({
    fetch,
    trace: sink,
    record: true,
    onEvent(event) {
      if (event.type === 'rig.call_strayed') strays.push(event.reason);
      if (event.type === 'rig.queue_suspected') suspects.push(event.runId);
    },
    gate: { tools: { refund: { once: (args) => args.orderId } } },
    ...options,
  });
  const paid: unknown[] = [];
  const execute = (_args: unknown, call: { tenant?: string | undefined }) => paid.push(call.tenant);
  rig.gate.registerTool({ name: 'refund', schema: ORDER, execute });
  return { rig, sink, fetch, strays, suspects, paid };
}

/** Each job runs in the context of the one before it. */
function queue(): Enqueue {
  const jobs = new PQueue({ concurrency: 1 });
  return (job) => jobs.add(job);
}

/** Each job runs in the context in which the pacer was made. */
function pacer(): Enqueue {
  const jobs: (() => void)[] = [];
  const timer = setInterval(() => jobs.shift()?.(), 1);
  onTestFinished(() => clearInterval(timer));
  return (job) => new Promise((resolve) => jobs.push(() => resolve(job())));
}

function twice<Result>(work: () => Promise<Result>): Promise<Result[]> {
  return Promise.all([work(), work()]);
}

function refund({ gate }: Pick<Rig, 'gate'>, tenant?: string) {
  return gate.interceptAndExecute('refund', { orderId: 'A1' }, { tenant });
}

/** What each tenant is charged when all do the same work at once. */
function costsOf(rig: Rig, work: (run: RigRun) => Promise<unknown>): Promise<number[]> {
  return Promise.all(
    TENANTS.map((tenant) =>
      rig.run({ id: tenant, tenant }, (run) => work(run).then(() => run.cost.totalCostUsd)),
    ),
  );
}

test('a queue alone charges one tenant for the calls of another', async () => {
  const { rig } = setUp();
  const add = queue();
  expect((await costsOf(rig, () => twice(() => add(() => ask(rig)))))[1]).toBe(0);
});

describe('a run that calls no model', () => {
  test("is reported if a queue has put its call in another tenant's live run", async () => {
    const { rig, suspects } = setUp();
    const add = queue();
    const job = () => add(() => ask(rig));
    await Promise.all([
      rig.run({ tenant: 'acme' }, () => job().then(job)),
      rig.run({ id: 'bolt', tenant: 'bolt' }, job),
    ]);
    expect(suspects).toEqual(['bolt']);
    expect(vi.mocked(console.warn).mock.calls).toEqual([[expect.stringContaining('rig.bind')]]);
  });

  test('is not reported for running beside a call, or after it', async () => {
    const { rig, suspects } = setUp();
    const asking = rig.run({ tenant: 'acme' }, () => ask(rig));
    await Promise.all([
      rig.run({ tenant: 'acme' }, () => asking),
      rig.run({ tenant: 'bolt' }, () => refund(rig)),
      rig.run({ tenant: 'bolt' }, () => asking.then(() => setImmediate())),
      asking.then(() => rig.run({ tenant: 'bolt' }, () => {})),
    ]);
    expect(suspects).toEqual([]);
  });
});

describe.each([queue, pacer])('behind a %o', (makeQueue) => {
  describe.each<[string, (rig: Rig, run: RigRun, add: Enqueue) => Promise<unknown>]>([
    ['rig.bind', (rig, _run, add) => add(rig.bind(() => ask(rig).then(() => refund(rig))))],
    ["the run's fetch and gate", (_rig, run, add) => add(() => ask(run).then(() => refund(run)))],
  ])('with %s', (_name, job) => {
    test('each call keeps its tenant, its cost and its span, and is replayed', async () => {
      const { rig, sink, fetch, strays, paid } = setUp({ strict: true });
      const add = makeQueue();
      const work = (run: RigRun) => twice(() => job(rig, run, add));
      expect(await costsOf(rig, work)).toEqual([2 * CALL_USD, 2 * CALL_USD]);
      expect(paid).toEqual(TENANTS);
      for (const runId of TENANTS) {
        const spans = sink.lines.filter((line) => line.type === 'span' && line.run_id === runId);
        const root = spans.pop();
        expect(spans.map((span) => span.parent_id)).toEqual(Array(4).fill(root.span_id));
      }
      await Promise.all(TENANTS.map((runId) => rig.replay(sink.lines, work, { runId })));
      expect([fetch.requests.length, paid.length, strays]).toEqual([4, 2, []]);
    });
  });
});

describe("LangChain's maxConcurrency", () => {
  const chat = (fetch: Rig['fetch']) =>
    new ChatOpenAI({
      model: MODEL,
      ...CLIENT,
      maxConcurrency: 1,
      configuration: { ...CLIENT, fetch },
    });

  test('is reported if the model has only rig.fetch', async () => {
    const { rig, suspects } = setUp();
    const model = chat(rig.fetch);
    const costs = await costsOf(rig, () => model.invoke('Go').then(() => model.invoke('Go')));
    expect([costs[1], suspects]).toEqual([0, ['bolt']]);
  });

  test('keeps each call of a wrapped model in its run, also if the client has rig.fetch', async () => {
    const { rig, strays } = setUp();
    const model = rigChatModel(rig, chat(rig.fetch));
    const costs = await costsOf(rig, () => twice(() => model.invoke('Go')));
    expect([costs, strays]).toEqual([[2 * CALL_USD, 2 * CALL_USD], []]);
  });

  test("keeps each call in its run with the run's fetch", async () => {
    const { rig } = setUp();
    const { caller } = chat(rig.fetch).completions;
    const costs = await costsOf(rig, (run) => {
      const model = chat(run.fetch);
      model.completions.caller = caller;
      return twice(() => model.invoke('Go'));
    });
    expect(costs).toEqual([2 * CALL_USD, 2 * CALL_USD]);
  });
});

test('rig.bind passes on this, the arguments and the result, and keeps a span of your own', async () => {
  const { rig, sink } = setUp();
  const add = pacer();
  await rig.run((run) =>
    run.tracer.span('batch', async () => {
      const holder = {
        job: rig.bind(function (this: unknown, count: number) {
          run.tracer.event('job');
          return [this, count];
        }),
      };
      expect(await add(async () => holder.job(2))).toEqual([holder, 2]);
    }),
  );
  const [batch, job] = ['batch', 'job'].map((name) => sink.lines.find((l) => l.name === name));
  expect(job.parent_id).toBe(batch.span_id);
  expect(() => rig.bind(Promise.resolve() as never)).toThrow('must be a function');
});

test("a tool's calls through the run's fetch stay out of the recording", async () => {
  const { rig, sink, fetch } = setUp();
  const work = (run: RigRun) => {
    const execute = () => twice(() => rig.run(() => ask(run))).then(() => ask(run));
    return run.gate.guard({ name: 'summarize', execute }, { arguments: {} });
  };
  await rig.run(work);
  expect(await rig.replay(sink.lines, work)).toMatchObject({ success: true });
  expect(fetch.requests).toHaveLength(3);
});

test("a framework's tools count as guarded behind the run's gate", async () => {
  const gate = { tools: { refund: { once: () => 'A1' } } };
  const rig = createRig({ strict: true, gate });
  const model = rigModel(rig, modelOn(scriptedModel([CALL_REFUND, 'Done.'])));
  const { tools, execute } = refundTool();
  await rig.run((run) => generateText({ ...AGENT, model, tools: gateTools(run.gate, tools) }));
  expect(execute).toHaveBeenCalledOnce();
});

describe.each<[string, (rig: Rig) => Promise<unknown>]>([
  ['outside_run', (rig) => rig.run(() => {}).then(() => ask(rig))],
  ['outside_run', (rig) => rig.run(() => {}).then(() => refund(rig))],
  ['ended_run', async (rig) => (await rig.run(pacer))(() => ask(rig))],
  ['ended_run', async (rig) => refund(await rig.run((run) => run))],
  ['other_tenant', (rig) => rig.run({ tenant: 'acme' }, () => refund(rig, 'bolt'))],
  [
    'other_tenant',
    (rig) => rig.run({ tenant: 'acme' }, () => rig.run({ tenant: 'bolt' }, () => ask(rig))),
  ],
])('a stray call, %s (%#)', (reason, stray) => {
  test('is made, with an event each time and one warning', async () => {
    const { rig, strays } = setUp();
    await stray(rig);
    await stray(rig);
    expect(strays).toEqual([reason, reason]);
    expect(vi.mocked(console.warn).mock.calls).toEqual([[expect.stringContaining('rig.bind')]]);
  });

  test('is refused by a strict rig', async () => {
    const { rig, fetch, paid } = setUp({ strict: true });
    expect(await stray(rig).catch(StrayCallError.find)).toMatchObject({ reason });
    expect([fetch.requests, paid]).toEqual([[], []]);
  });
});

test('a call is no stray on a rig without runs, or if it names the tenant of its run', async () => {
  const { rig, strays } = setUp({ strict: true });
  await ask(rig);
  await rig.run({ tenant: 'acme' }, () => refund(rig, 'acme'));
  await rig.run(() => refund(rig, 'bolt'));
  expect(strays).toEqual([]);
});

test.each<[string, () => () => Enqueue]>([
  [
    'outside any run',
    () => {
      const add = pacer();
      return () => add;
    },
  ],
  [
    'by the recorded run',
    () => {
      let add: Enqueue | undefined;
      return () => (add ??= pacer());
    },
  ],
])('a replay sends none of the calls of a pacer that was started %s', async (_name, start) => {
  const { rig, sink, fetch, paid } = setUp();
  const pacerNow = start();
  let jobs: Promise<unknown>[] = [];
  function work(): Promise<unknown> {
    const add = pacerNow();
    const other = () => rig.gate.interceptAndExecute('refund', { orderId: crypto.randomUUID() });
    jobs = [add(() => ask(rig)), add(other), add(() => ask(rig))];
    return Promise.all(jobs);
  }
  await rig.run({ id: 'r' }, work);
  await expect(rig.replay(sink.lines, work, { runId: 'r' })).rejects.toThrow(StrayCallError);
  await Promise.allSettled(jobs);
  expect([fetch.requests.length, paid.length]).toEqual([2, 1]);
});

test('a replay lets the late calls of another run through', async () => {
  const { rig, sink, fetch } = setUp();
  await rig.run({ id: 'r' }, () => ask(rig));
  const other = await rig.run((run) => run);
  await rig.replay(sink.lines, () => ask(other).then(() => ask(rig)), { runId: 'r' });
  expect(fetch.requests).toHaveLength(2);
});
