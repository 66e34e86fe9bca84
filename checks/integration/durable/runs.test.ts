import { Budget, createRig, memorySink, RunCanceledError, RunPausedError } from '@agentrig/all';
import { describe, expect, it, vi } from 'vitest';
import { CALL_USD } from '../rig/agent.test-support.js';
import { echoModel, never, newWorld, say, TICKET } from './world.test-support.js';

const ACME = { tenant: 'acme' };
const YES = { approved: true };
const call = (rig, name, args, execute) => rig.gate.guard({ name, execute }, { arguments: args });
const caught = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe('a run that needs approval', () => {
  function setUp() {
    const world = newWorld(echoModel(), { gate: { tools: { refund: { needsApproval: true } } } });
    const refund = vi.fn(({ order }) => `paid ${order}`);
    const lookup = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 30, 'found')));
    const work = (rig) => async () => {
      const refunds = ['A', 'B'].map((order) =>
        call(rig, 'refund', { order, at: new Date(0) }, refund),
      );
      const results = await Promise.all([...refunds, call(rig, 'lookup', {}, lookup)]).catch(
        () => [],
      );
      await say(rig, 'a').catch(() => {});
      return results.map(({ data, error }) => data ?? error);
    };
    const run = (rig = world.start()) => rig.run({ ...TICKET, ...ACME }, work(rig));
    return { world, refund, lookup, work, run };
  }

  it('pauses although the error is swallowed, finishes what is in flight, and goes on when decided', async () => {
    const { world, refund, lookup, work, run } = setUp();
    const sink = memorySink();
    const paused = await caught(run(world.start({ trace: sink })));
    expect(paused).toBeInstanceOf(RunPausedError);
    expect(world.model.requests).toEqual([]);
    expect(sink.lines.filter(({ status }) => status === 'error')).toEqual([]);
    expect(sink.lines.at(-1)).toMatchObject({ name: 'run', status: 'interrupted' });

    const rig = world.start();
    const { status, waitingFor } = await rig.runs.get(TICKET.id, ACME);
    expect(status).toBe('paused');
    expect(waitingFor).toEqual(paused.waitingFor);
    expect(waitingFor).toMatchObject(
      ['A', 'B'].map((order) => ({
        kind: 'approval',
        toolName: 'refund',
        args: { order, at: new Date(0) },
      })),
    );
    const [a, b] = waitingFor.map(({ id }) => id);
    expect((await caught(run())).waitingFor.map(({ id }) => id)).toEqual([a, b]);

    expect(await rig.runs.decide(TICKET.id, a, YES)).toBe(false);
    expect(await rig.runs.decide(TICKET.id, a, YES, ACME)).toBe(true);
    expect(await rig.runs.decide(TICKET.id, a, { approved: false }, ACME)).toBe(false);
    expect(await rig.runs.recover(work(rig))).toEqual([]);
    await rig.runs.decide(TICKET.id, b, { approved: false, reason: 'Too much.' }, ACME);
    expect(await rig.runs.recover(work(rig))).toMatchObject([
      { id: TICKET.id, status: 'done', waitingFor: [] },
    ]);
    expect(await run()).toEqual(['paid A', expect.stringContaining('Too much.'), 'found']);
    expect([refund.mock.calls.length, lookup.mock.calls.length]).toEqual([1, 1]);
  });

  it('asks again for a second call with the same arguments', async () => {
    const { world, refund } = setUp();
    const rig = world.start();
    const run = () =>
      rig.run(TICKET, async () => {
        for (const _ of [1, 2]) await call(rig, 'refund', { order: 'A' }, refund);
      });
    const [first] = (await caught(run())).waitingFor;
    await rig.runs.decide(TICKET.id, first.id, YES);
    const [second] = (await caught(run())).waitingFor;
    expect(second.id).not.toBe(first.id);
    expect(refund).toHaveBeenCalledOnce();
  });

  it('pauses from inside a step, whose result is not kept', async () => {
    const { world, refund } = setUp();
    const rig = world.start();
    const run = () =>
      rig.run(TICKET, ({ step }) =>
        step('pay', () =>
          call(rig, 'refund', { order: 'A' }, refund).then(
            ({ data }) => data,
            () => 'gave up',
          ),
        ),
      );
    await rig.runs.decide(TICKET.id, (await caught(run())).waitingFor[0].id, YES);
    expect(await run()).toBe('paid A');
  });
});

describe('a once call that was in flight, with no reconcile', () => {
  it('pauses its run, which is ready after resolveOnce', async () => {
    const gate = { onceLeaseMs: 50, tools: { refund: { once: ({ order }) => order } } };
    const world = newWorld(echoModel(), { gate });
    const work = (rig, execute) => () => call(rig, 'refund', { order: 'A' }, execute);
    const { once } = world.state.gate;
    const silent = { ...world.state.gate, once: { ...once, renew: never } };
    await world.crash((rig, die) => rig.run({ ...TICKET, ...ACME }, work(rig, die)), {
      gate: { ...gate, store: silent },
    });

    const rig = world.start();
    const execute = vi.fn();
    const [
      {
        waitingFor: [wait],
      },
    ] = await rig.runs.recover(work(rig, execute));
    expect(wait).toMatchObject({ kind: 'unknown_outcome', toolName: 'refund', key: 'A', ...ACME });
    await expect(rig.runs.decide(TICKET.id, wait.id, YES, ACME)).rejects.toThrow(/resolveOnce/);
    await rig.gate.resolveOnce('refund', wait.key, { happened: true, result: 're_1' }, ACME);
    expect((await rig.runs.list({ status: 'ready' })).runs).toHaveLength(1);
    expect((await rig.run({ ...TICKET, ...ACME }, work(rig, execute))).data).toBe('re_1');
    expect(execute).not.toHaveBeenCalled();
  });
});

describe('rig.runs.recover', () => {
  it('gives each run to one process, with its input, tenant and limits', async () => {
    const world = newWorld();
    const budget = new Budget({
      limitUsd: 5,
      period: 'month',
      key: 'acme',
      store: world.state.budgets,
    });
    for (const id of ['a', 'b', 'c']) {
      const options = {
        id,
        durable: true,
        ...ACME,
        input: new Date(7),
        budgetUsd: 1,
        budgets: [budget],
      };
      await world.crash((rig, die) => rig.run(options, die));
    }
    const seen = [];
    const recover = (rig) =>
      rig.runs.recover(({ id, tenant, input, cost }) => {
        seen.push([id, tenant, input, cost.remainingUsd]);
        return say(rig, id);
      });
    const taken = await Promise.all([recover(world.start()), recover(world.start())]);
    expect(taken.flat().map(({ status }) => status)).toEqual(['done', 'done', 'done']);
    expect(seen.sort()).toEqual(['a', 'b', 'c'].map((id) => [id, 'acme', new Date(7), 1]));
    expect((await budget.status()).spentUsd).toBeCloseTo(3 * CALL_USD, 10);
  });

  it('does not resume a run without a budget that it cannot make again, and warns of a lost context', async () => {
    const world = newWorld();
    const budgets = [new Budget({ limitUsd: 5 })];
    await world.crash((rig, die) => rig.run({ ...TICKET, budgets, context: {} }, die));
    const events = [];
    const rig = world.start({ onEvent: (event) => events.push(event) });
    expect(await rig.runs.recover(never)).toEqual([]);
    expect(
      await world.start({ strict: true }).runs.recover(never, { optionsFor: () => ({ budgets }) }),
    ).toEqual([]);
    expect(await rig.runs.recover(() => 1, { optionsFor: () => ({ budgets }) })).toMatchObject([
      { status: 'done' },
    ]);
    expect(events).toMatchObject([
      { type: 'rig.recovery_failed', runId: TICKET.id },
      { type: 'rig.missing_context' },
      { type: 'run.started' },
      { type: 'run.finished' },
    ]);
  });

  it('marks a run as failed when it keeps crashing, but not while it gets further', async () => {
    const world = newWorld();
    await world.crash((rig, die) => rig.run(TICKET, die));
    const crashAfter = (calls) =>
      world.crash((rig, die) =>
        rig.runs.recover(
          async () => {
            for (let count = 0; count < calls; count++) await say(rig, `${count}`);
            await die();
          },
          { maxCrashes: 2 },
        ),
      );
    for (const calls of [1, 2, 3, 3]) await crashAfter(calls);
    const rig = world.start();
    expect(await rig.runs.recover(never, { maxCrashes: 2 })).toMatchObject([
      { status: 'failed', error: expect.stringContaining('crashed 2 times') },
    ]);
    expect(await rig.run(TICKET, () => 'by hand')).toBe('by hand');
  });
});

describe('rig.runs', () => {
  it('needs a state', async () => {
    await expect(createRig().runs.list()).rejects.toThrow(/needs a state/);
  });

  it('cancels a running run, which starts nothing more and is never resumed', async () => {
    const world = newWorld();
    const rig = world.start();
    const execute = vi.fn();
    const run = () =>
      rig.run(TICKET, async () => {
        expect(await world.start().runs.cancel(TICKET.id)).toBe(true);
        await call(rig, 'email', {}, execute).catch(() => {});
      });
    await expect(run()).rejects.toBeInstanceOf(RunCanceledError);
    await expect(run()).rejects.toBeInstanceOf(RunCanceledError);
    expect(execute).not.toHaveBeenCalled();
    expect(await rig.runs.cancel(TICKET.id)).toBe(false);
  });

  it('lists by page, and prunes only finished runs unless asked', async () => {
    const world = newWorld();
    const rig = world.start();
    await world.crash((dying, die) => dying.run({ id: 'stalled', durable: true, ...ACME }, die));
    await rig.run({ id: 'done', durable: true, ...ACME }, () => 1);
    await rig.run({ id: 'other', durable: true }, () => 1);
    const ids = async (options) => (await rig.runs.list(options)).runs.map(({ id }) => id).sort();

    const first = await rig.runs.list({ limit: 2 });
    expect(
      [...first.runs.map(({ id }) => id), ...(await ids({ cursor: first.cursor }))].sort(),
    ).toEqual(['done', 'other', 'stalled']);
    expect(await ids({ status: 'done', ...ACME })).toEqual(['done']);
    expect(await ids({ since: new Date(Date.now() + 60_000) })).toEqual([]);

    await expect(rig.runs.prune({ tenant: undefined })).rejects.toThrow(/tenant must be/);
    expect(await rig.runs.prune({ olderThanMs: 60_000 })).toBe(0);
    expect(await rig.runs.prune(ACME)).toBe(1);
    expect(await ids()).toEqual(['other', 'stalled']);
    expect(await rig.runs.prune({ ...ACME, includeUnfinished: true })).toBe(1);
    expect(await ids()).toEqual(['other']);
  });
});
