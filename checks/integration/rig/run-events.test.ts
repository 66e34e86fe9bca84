import { createRig, memorySink, type RigEvent, type RigOptions } from '@agentrig/all';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { newWorld, say, TICKET } from '../durable/world.test-support.js';
import { ask, CALL_USD, ORDER, refundModel, runAgent } from './agent.test-support.js';

const once = { refund: { once: () => 'A1' } };
const hangUp = () => Promise.reject(new Error('socket hang up'));

function setUp(options: RigOptions = {}, execute: () => unknown = () => 'refunded') {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const events: RigEvent[] = [];
  const trace = memorySink();
  const onEvent = (event: RigEvent) => events.push(event);
  const rig = createRig({ fetch: refundModel(), trace, onEvent, ...options });
  rig.gate.registerTool({ name: 'refund', schema: ORDER, execute });
  const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);
  const isRecorded = (id: string) =>
    trace.lines.some((line) => line.run_id === id && line.type === 'call');
  return { rig, events, ofType, trace, warn, isRecorded };
}

/** A stream that fails after its first chunk has been read. */
async function* failingLate(work: () => Promise<unknown>) {
  yield await work();
  throw new RangeError('Too late.');
}

describe('run events', () => {
  test('they frame the run, every event has the tenant, and the trace gains nothing', async () => {
    const { rig, events, trace } = setUp();
    await rig.run({ id: 'a', tenant: 'acme' }, () => runAgent(rig));

    expect(events.at(0)).toEqual({ type: 'run.started', runId: 'a', tenant: 'acme', attempt: 1 });
    expect(events.at(-1)).toEqual({
      type: 'run.finished',
      runId: 'a',
      tenant: 'acme',
      attempt: 1,
      status: 'done',
      durationMs: expect.any(Number),
      costUsd: 2 * CALL_USD,
      totalCostUsd: 2 * CALL_USD,
      unknownOutcomes: [],
    });
    expect(events.map(({ tenant }) => tenant)).toEqual(Array(5).fill('acme'));
    expect(trace.lines.filter(({ name }) => name.startsWith('run.'))).toEqual([]);
    expect(trace.lines.find(({ name }) => name === 'cost.recorded')).not.toHaveProperty('tenant');
  });

  test("an inner run's cost is in one event's costUsd", async () => {
    const { rig, ofType } = setUp();
    await rig.run({ id: 'outer' }, async () => {
      await ask(rig);
      await rig.run({ id: 'inner', tenant: 'acme' }, () => runAgent(rig));
    });

    expect(ofType('run.finished')).toMatchObject([
      { runId: 'inner', outerRunId: 'outer', tenant: 'acme', costUsd: 2 * CALL_USD },
      { runId: 'outer', costUsd: CALL_USD, totalCostUsd: expect.closeTo(3 * CALL_USD, 12) },
    ]);
  });

  test('a run that returns a stream finishes with it', async () => {
    const { rig, ofType } = setUp();
    const stream = await rig.run(() => failingLate(() => ask(rig)));
    await stream.next();
    expect(ofType('run.finished')).toEqual([]);

    await expect(stream.next()).rejects.toThrow('Too late.');
    await rig.flush();
    expect(ofType('run.finished')).toMatchObject([
      { status: 'failed', errorType: 'RangeError', costUsd: CALL_USD },
    ]);
  });
});

test('an unknown outcome is loud, and its run still resolves', async () => {
  const { rig, ofType, trace, warn } = setUp({ gate: { tools: once } }, hangUp);
  const outer = { id: 'outer', tenant: 'acme' };
  expect(await rig.run(outer, () => rig.run(() => runAgent(rig)))).toBe('Done.');

  const marked = { status: 'done', unknownOutcomes: ['refund'] };
  expect(ofType('run.finished')).toMatchObject([marked, marked]);
  expect(ofType('gate.outcome_unknown')).toMatchObject([{ toolName: 'refund', tenant: 'acme' }]);
  expect(trace.lines.at(-1)).toMatchObject({ name: 'run', unknown_outcomes: ['refund'] });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('agentrig once resolve')]]);
  expect(await rig.gate.listUnresolved()).toMatchObject([
    { runId: 'outer', error: 'socket hang up' },
  ]);
});

describe.skipIf(!process.getBuiltinModule('node:sqlite'))('a durable run', () => {
  test('after a crash its key names it, and each attempt reports its own cost', async () => {
    const world = newWorld(undefined, { gate: { tools: once, onceLeaseMs: 20 } });
    const work = (rig: ReturnType<typeof createRig>) =>
      rig.run(TICKET, async () => {
        await say(rig, 'Go');
        await rig.gate.interceptAndExecute('refund', {});
        await say(rig, 'Done?');
      });
    const { once: keys } = world.state.gate;
    // A dead process renews no lease.
    const store = { ...world.state.gate, once: { ...keys, renew() {} } };
    await world.crash(
      (rig, execute) => {
        rig.gate.registerTool({ name: 'refund', schema: ORDER, execute });
        return work(rig);
      },
      { gate: { tools: once, onceLeaseMs: 20, store } },
    );

    const { rig, ofType } = setUp({ state: world.state, gate: { tools: once } });
    await expect(work(rig)).rejects.toMatchObject({ code: 'AGENTRIG_RUN_PAUSED' });
    const [call] = await rig.gate.listUnresolved();
    expect([call?.runId, call?.error]).toEqual([TICKET.id, undefined]);
    await rig.gate.resolveOnce('refund', 'A1', { happened: true, result: 'refunded' });
    await work(rig);

    expect(ofType('run.finished')).toMatchObject([
      { attempt: 2, status: 'paused', costUsd: 0, unknownOutcomes: ['refund'] },
      { attempt: 3, status: 'done', costUsd: CALL_USD, unknownOutcomes: [] },
    ]);
  });

  test('its own record option holds when it is resumed without one', async () => {
    const { state } = newWorld();
    const { rig, isRecorded } = setUp({ state, record: true });
    await expect(rig.run({ ...TICKET, record: false }, hangUp)).rejects.toThrow('hang up');
    await rig.run(TICKET, () => ask(rig));
    expect(isRecorded(TICKET.id)).toBe(false);
  });
});

describe('record', () => {
  test("a run's own option overrides a function, which is told of the run", async () => {
    const { rig, isRecorded } = setUp({ record: ({ tenant }) => tenant === 'acme' });
    await rig.run({ id: 'a', tenant: 'acme' }, () => ask(rig));
    await rig.run({ id: 'b' }, () => ask(rig));
    await rig.run({ id: 'c', tenant: 'acme', record: false }, () => ask(rig));
    await rig.run({ id: 'd', record: true }, () => ask(rig));
    expect(['a', 'b', 'c', 'd'].map(isRecorded)).toEqual([true, false, false, true]);
  });

  test.each([
    ['throws', () => JSON.parse('{')],
    ['is async', hangUp],
  ])('a function that %s is reported, and the run goes on unrecorded', async (_, record) => {
    const { rig, ofType, isRecorded } = setUp({ record });
    expect(await rig.run({ id: 'a' }, () => runAgent(rig))).toBe('Done.');
    expect(isRecorded('a')).toBe(false);
    expect(ofType('rig.trace_failed')).toMatchObject([{ runId: 'a' }]);
  });

  test('a choice that cannot be honored is refused or reported', async () => {
    const { rig, ofType } = setUp();
    const nested = (outer: boolean) =>
      rig.run({ record: outer }, () => rig.run({ record: !outer }, () => 1));
    await expect(nested(true)).rejects.toThrow('cannot be left out');
    await nested(false);
    expect(ofType('rig.trace_failed')).toHaveLength(1);
    await expect(createRig().run({ record: true }, () => 1)).rejects.toThrow('somewhere to write');
  });

  test("'on-error' writes nothing of a run that recovers", async () => {
    const { rig, trace } = setUp({ record: 'on-error' });
    await rig.run(async () => {
      await rig.run(() => ask(rig).then(hangUp)).catch(() => {});
      await runAgent(rig);
    });
    await ask(rig);
    const types = new Set(trace.lines.map(({ type }) => type));
    expect(types).toEqual(new Set(['span_start', 'span', 'event']));
  });

  test("'on-error' writes a stream that fails late, to every sink, and that replays", async () => {
    const sinks = [memorySink(), memorySink()];
    const { rig } = setUp({ record: 'on-error', trace: sinks });
    const stream = await rig.run(() => failingLate(() => runAgent(rig)));
    await stream.next();
    await expect(stream.next()).rejects.toThrow('Too late.');
    await rig.flush();

    const { rig: offline } = setUp({ fetch: hangUp }, hangUp);
    for (const { lines } of sinks) {
      const replayed = await offline.replay(lines, () => failingLate(() => runAgent(offline)));
      expect((await replayed.next()).value).toBe('Done.');
      await expect(replayed.next()).rejects.toThrow('Too late.');
    }
  });

  test("'on-error' writes as soon as an outcome is unknown", async () => {
    const { rig, trace, isRecorded } = setUp({ record: 'on-error', gate: { tools: once } }, hangUp);
    const wasWrittenEarly = await rig.run({ id: 'a' }, async () => {
      await runAgent(rig);
      return isRecorded('a');
    });
    expect(wasWrittenEarly).toBe(true);
    expect(await rig.replay(trace.lines, () => runAgent(rig))).toBe('Done.');
  });

  test("'on-error' gives up a recording that outgrows its limit, and says so", async () => {
    const result = 'x'.repeat(33 * 2 ** 20);
    const { rig, ofType, isRecorded } = setUp({ record: 'on-error', redact: false }, () => result);
    const work = () => rig.gate.interceptAndExecute('refund', {}).then(hangUp);
    await expect(rig.run({ id: 'a' }, work)).rejects.toThrow('hang up');
    expect(isRecorded('a')).toBe(false);
    expect(ofType('rig.trace_failed')).toMatchObject([{ error: expect.stringMatching('large') }]);
  });
});
