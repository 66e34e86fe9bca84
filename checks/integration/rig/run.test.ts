import { getEventListeners } from 'node:events';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  AgenticGate,
  Budget,
  BudgetExceededError,
  createRig,
  loadTrace,
  memoryGateStore,
  memorySink,
  summarizeTrace,
  ToolLoopError,
} from '@agentrig/all';
import { rigTools } from '@agentrig/all/ai-sdk';
import { scriptedModel } from '@agentrig/providers/testing';
import { jsonSchema } from 'ai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ask,
  CALL_USD,
  ORDER,
  REFUND_CALL,
  refundModel,
  runAgent,
  temporaryFolder,
  USAGE,
} from './agent.test-support.js';

function rigWith(options, execute = vi.fn(() => 'refunded')) {
  const rig = createRig({ fetch: refundModel(), ...options });
  rig.gate.registerTool({ name: 'refund', schema: ORDER, execute });
  return rig;
}

function spyOnWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

describe('traces', () => {
  test('concurrent runs each get their own file, tree and cost', async () => {
    const trace = temporaryFolder();
    const rig = rigWith({ trace });
    await Promise.all(['a', 'b', 'c'].map((id) => rig.run({ id }, () => runAgent(rig))));

    expect(readdirSync(trace).sort()).toEqual(['a.jsonl', 'b.jsonl', 'c.jsonl']);
    const records = await loadTrace(join(trace, 'b.jsonl'));
    const spans = records.filter(({ type }) => type === 'span');
    const root = spans.find(({ name }) => name === 'run');
    expect(spans.filter((span) => span.parent_id === root.span_id)).toMatchObject([
      {
        name: 'llm_call',
        run_id: 'b',
        cost_usd: CALL_USD,
        input_tokens: 1000,
        called_tools: ['refund'],
      },
      { name: 'tool_call', tool: 'refund', status: 'ok' },
      { name: 'llm_call', cost_usd: CALL_USD },
    ]);
    expect(summarizeTrace(records)).toMatchObject({
      calls: 2,
      inputTokens: 2000,
      costUsd: 2 * CALL_USD,
    });
    expect(rig.cost.totalCostUsd).toBeCloseTo(6 * CALL_USD, 12);
  });

  test('a .jsonl path is one file for all runs, each of which replays by its id', async () => {
    const folder = temporaryFolder();
    const trace = join(folder, 'all.jsonl');
    const rig = rigWith({ trace, record: true });
    const [answer] = await Promise.all(
      ['a', 'b'].map((id) => rig.run({ id }, () => runAgent(rig))),
    );

    expect(readdirSync(folder)).toEqual(['all.jsonl']);
    expect(summarizeTrace(await loadTrace(trace))).toMatchObject({ runs: 2, calls: 4 });
    expect(await rig.replay(trace, () => runAgent(rig), { runId: 'a' })).toEqual(answer);
    await expect(rig.replay(trace, () => runAgent(rig))).rejects.toThrow('runId');
  });

  test('prompts, arguments and results are stored only when recording is on', async () => {
    const textOf = async (record) => {
      const sink = memorySink();
      const rig = rigWith({ trace: sink, record });
      await rig.run(() => runAgent(rig, 'A private prompt'));
      return JSON.stringify(sink.lines);
    };
    expect(await textOf(false)).not.toMatch(/private prompt|A1|refunded/);
    expect(await textOf(true)).toMatch(/private prompt.*A1.*refunded/);
  });

  test.each([
    '../up',
    '/etc/x',
    '..',
    '.hidden',
    'a\\..\\b',
    'nul',
    'a\0b',
    '名前',
    '\ud800',
    'x'.repeat(5000),
  ])('the run id %#  stays inside the folder', async (id) => {
    const trace = join(temporaryFolder(), 'runs');
    const file = await createRig({ trace }).run({ id }, (run) => run.traceFile);
    expect(dirname(file)).toBe(trace);
    expect(readdirSync(dirname(trace))).toEqual(['runs']);
    expect(await loadTrace(file)).toMatchObject([{ name: 'run', run_id: id }]);
  });

  test('different ids get different files', async () => {
    const rig = createRig({ trace: temporaryFolder() });
    const ids = ['a/b', 'a%2Fb', 'a_b', `${'x'.repeat(300)}1`, `${'x'.repeat(300)}2`];
    const files = await Promise.all(ids.map((id) => rig.run({ id }, (run) => run.traceFile)));
    expect(new Set(files).size).toBe(ids.length);
  });

  test("a run does not close the rig's sink", async () => {
    const sink = { write: vi.fn(), close: vi.fn() };
    await createRig({ trace: sink }).run(() => {});
    expect([sink.write.mock.calls.length, sink.close.mock.calls.length]).toEqual([2, 0]);
  });

  test('a broken sink is reported and changes nothing', async () => {
    const onEvent = vi.fn();
    const write = () => {
      throw new Error('disk full');
    };
    const rig = rigWith({ trace: { write }, onEvent });
    expect(await rig.run({ id: 'r' }, () => runAgent(rig))).toBe('Done.');
    expect(onEvent).toHaveBeenCalledWith({
      type: 'rig.trace_failed',
      runId: 'r',
      error: expect.stringContaining('disk full'),
    });
  });
});

describe('budgets', () => {
  const fetch = () => scriptedModel(() => ({ text: 'Hi', usage: USAGE }));
  const refusalOf = (promise) => promise.then(() => undefined, BudgetExceededError.find);

  test("a run's budget stops that run only", async () => {
    const rig = createRig({ fetch: fetch() });
    const twice = async () => [await ask(rig), await ask(rig)];
    expect(await refusalOf(rig.run({ budgetUsd: CALL_USD }, twice))).toBeDefined();
    expect(await refusalOf(rig.run({ budgetUsd: 1 }, twice))).toBeUndefined();
    expect(rig.cost.totalCostUsd).toBeCloseTo(3 * CALL_USD, 12);
  });

  test("a tenant's budget holds across its runs", async () => {
    const rig = createRig({ fetch: fetch() });
    const budgets = [new Budget({ limitUsd: CALL_USD, key: 'acme' })];
    await rig.run({ budgets }, () => ask(rig));
    expect(await refusalOf(rig.run({ budgets }, () => ask(rig)))).toMatchObject({
      budgetKey: 'acme',
    });
  });

  test("an inner run cannot pass the outer run's budget", async () => {
    const rig = createRig({ fetch: fetch() });
    const inner = () => rig.run({ budgetUsd: 1 }, () => ask(rig));
    expect(await refusalOf(rig.run({ budgetUsd: 0 }, inner))).toBeDefined();
  });

  test('a run started by a timer of a finished run is its own', async () => {
    const rig = createRig({ fetch: fetch() });
    const { later } = await rig.run({ budgetUsd: 0 }, () => ({
      later: new Promise((resolve) => setTimeout(() => resolve(rig.run(() => ask(rig))))),
    }));
    expect(await refusalOf(later)).toBeUndefined();
  });

  test('an unknown price is refused under a budget, and otherwise warned of once', async () => {
    const warn = spyOnWarnings();
    const model = fetch();
    const rig = createRig({ fetch: model });
    const call = () => ask(rig, { model: 'own-model' });
    await expect(rig.run({ budgetUsd: 1 }, call)).rejects.toThrow();
    expect(model.requests).toHaveLength(0);
    await rig.run(async () => [await call(), await call()]);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('registerPrice(')]]);
  });

  test.each([
    [undefined, 24, 3.93],
    [16_384, 6, 0.98],
  ])(
    'with an output limit of %s, %i parallel calls start on $1 and cost %f',
    async (limit, calls, costUsd) => {
      const model = scriptedModel(() => ({
        text: 'Hi',
        usage: { inputTokens: 8, outputTokens: 16_384 },
      }));
      const rig = createRig({ fetch: model, budgetUsd: 1 });
      const request = { model: 'gpt-4o', max_tokens: limit };
      await Promise.allSettled(Array.from({ length: 50 }, () => ask(rig, request)));
      expect(model.requests).toHaveLength(calls);
      expect(rig.cost.totalCostUsd).toBeCloseTo(costUsd, 2);
    },
  );

  test('a rejected attempt is free, and one that was given up on is not', async () => {
    const model = scriptedModel([
      { status: 503 },
      { fault: 'stall' },
      { text: 'Hi', usage: USAGE },
    ]);
    const events = [];
    const rig = createRig({
      fetch: model,
      retry: { baseDelayMs: 0, attemptTimeoutMs: 1000 },
      onEvent: (event) => events.push(event),
    });
    await rig.run({ id: 'r' }, () => ask(rig));
    expect(events.filter(({ type }) => type === 'cost.recorded')).toMatchObject([
      { runId: 'r', estimated: true },
      { runId: 'r', estimated: false, costUsd: CALL_USD },
    ]);
  });
});

describe('the gate', () => {
  test("tools get the run's tenant and context, and once keys belong to the tenant", async () => {
    const execute = vi.fn(() => 'refunded');
    const rig = rigWith({ gate: { tools: { refund: { once: (args) => args.orderId } } } }, execute);
    for (const tenant of ['acme', 'acme', 'bolt'])
      await rig.run({ tenant, context: { user: 7 } }, () => runAgent(rig));
    expect(execute.mock.calls.map(([, call]) => call)).toMatchObject([
      { tenant: 'acme', context: { user: 7 }, idempotencyKey: expect.stringContaining('A1') },
      { tenant: 'bolt' },
    ]);
  });

  test('a looping model ends its run, even if the program swallows the error', async () => {
    const fetch = scriptedModel(() => ({ toolCalls: [REFUND_CALL] }));
    const execute = vi.fn(() => 'refunded');
    const rig = rigWith({ fetch }, execute);
    await expect(rig.run(() => runAgent(rig).catch(() => 'fine'))).rejects.toThrow(ToolLoopError);
    expect([execute.mock.calls.length, fetch.requests.length]).toEqual([3, 6]);
  });

  test('neither a reused id nor calls outside runs add up to a loop', async () => {
    const execute = vi.fn(() => 'refunded');
    const rig = rigWith({}, execute);
    for (let round = 0; round < 5; round++) {
      await rig.run({ id: 'same' }, () => runAgent(rig));
      await runAgent(rig);
    }
    expect(execute).toHaveBeenCalledTimes(10);
  });

  test('runs that name one scope share the loop guard', async () => {
    const execute = vi.fn(() => 'refunded');
    const rig = rigWith({}, execute);
    for (let round = 0; round < 4; round++) await rig.run({ scope: 'chat-1' }, () => runAgent(rig));
    expect(execute).toHaveBeenCalledTimes(3);
  });

  test("one run's open circuit does not lock out another", async () => {
    const rig = rigWith({});
    const call = (args) => rig.gate.interceptAndExecute('refund', args);
    const locked = await rig.run(async () => {
      for (const orderId of [1, 2, 3]) await call({ orderId });
      return call({ orderId: 'A1' });
    });
    expect(locked.reason).toBe('circuit-open');
    expect((await rig.run(() => call({ orderId: 'A1' }))).success).toBe(true);
  });

  test('the warning of a failed store says which store it is', () => {
    const warn = spyOnWarnings();
    const rig = createRig();
    rig.onEvent({ type: 'gate.store_failed', error: 'The client is closed' });
    rig.onEvent({ type: 'cost.store_failed', error: 'The client is closed', unconfirmedUsd: 1 });
    expect(warn.mock.calls).toEqual([
      ["agentrig: The gate's store failed: The client is closed"],
      ["agentrig: A budget's store failed: The client is closed"],
    ]);
  });

  test('a policy whose tool never turns up is reported once', async () => {
    const warn = spyOnWarnings();
    const rig = rigWith({
      gate: { tools: { refnud: { timeoutMs: 1 }, refund: {}, declared: {} } },
      onEvent() {},
    });
    rigTools(rig, { declared: { inputSchema: jsonSchema({}), execute: () => {} } });
    await rig.run(() => {});
    await rig.run(() => runAgent(rig));
    expect(warn.mock.calls).toEqual([[expect.stringContaining("policy for 'refnud'")]]);
  });
});

test("a run's signal aborts its model call", async () => {
  const controller = new AbortController();
  const rig = createRig({
    fetch: scriptedModel(() => {
      controller.abort();
      return { fault: 'stall' };
    }),
  });
  await expect(rig.run({ signal: controller.signal }, () => ask(rig))).rejects.toThrow();
});

test('without rig.run, calls are still retried, metered and traced', async () => {
  const trace = temporaryFolder();
  const fetch = scriptedModel([{ status: 503 }, { text: 'Hi', usage: USAGE }]);
  const rig = createRig({ fetch, trace, retry: { baseDelayMs: 0 } });
  expect(readdirSync(trace)).toEqual([]);
  await ask(rig);
  const summary = summarizeTrace(await loadTrace(join(trace, readdirSync(trace)[0])));
  expect(summary).toMatchObject({ spans: 2, errors: 1, costUsd: rig.cost.totalCostUsd });
});

test.each([
  [{ budget: 5 }, 'createRig has no option "budget"'],
  [{ record: true }, 'record needs somewhere to write'],
  [{ retry: 5 }, 'retry must be an object'],
  [{ gate: true }, 'gate must be an object'],
  [{ gate: new AgenticGate() }, 'gate must be the options of a gate'],
  [{ metering: { inputMargn: 2 } }, 'no option "inputMargn"'],
  [{ metering: { serviceTier: 'flx' } }, 'serviceTier must be'],
  [{ metering: { mediaTokens: '9' } }, 'mediaTokens must be'],
  [{ trace: 'runs', record: 'false' }, 'record must be'],
  [{ redact: 5 }, 'redact must be'],
  [{ warnAt: 80 }, 'warnAt must be'],
  [{ trace: 5 }, 'trace must be'],
  [{ retry: { maxAttempts: 0 } }, 'maxAttempts must be'],
  [{ budgetUsd: Number.NaN }, 'budgetUsd must be'],
  [{ gate: { tools: { refund: { onse: () => 1 } } } }, 'no option "onse"'],
])('createRig refuses %j', (options, message) => {
  expect(() => createRig(options)).toThrow(message);
});

test('rig.run refuses a misspelt option and a missing callback', async () => {
  await expect(createRig().run({ budget: 1 }, () => {})).rejects.toThrow('no option "budget"');
  await expect(createRig().run({ id: 'a' })).rejects.toThrow('must be a function');
});

test('rig.run refuses options after the callback, and a controller for a signal', async () => {
  const work = vi.fn();
  await expect(createRig().run(work, { budgetUsd: 1 })).rejects.toThrow('options must be');
  await expect(createRig().run({ signal: new AbortController() }, work)).rejects.toThrow(
    'signal must be',
  );
  expect(work).not.toHaveBeenCalled();
});

test('a stream that is silent for five minutes is an error, with no option set', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const fetch = scriptedModel([{ text: 'The refund is 2500.', fault: 'stall', afterChunks: 1 }]);
  const onError = vi.fn();
  async function read() {
    for await (const _chunk of await ask(createRig({ fetch }), { stream: true }));
  }
  read().catch(onError);
  await vi.advanceTimersByTimeAsync(299_000);
  expect(fetch.requests).toHaveLength(1);
  expect(onError).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(2000);
  expect(onError).toHaveBeenCalledWith(expect.objectContaining({ name: 'AttemptTimeoutError' }));
});

test("a model's options are checked, and one left undefined keeps the rig's", async () => {
  const fetch = scriptedModel(() => ({ status: 503 }));
  const rig = createRig({ fetch, retry: { maxAttempts: 1 } });
  expect(() => rig.fetchWith({ lable: 'a' })).toThrow('no option "lable"');
  await expect(
    ask({ fetch: rig.fetchWith({ retry: { maxAttempts: undefined } }) }),
  ).rejects.toThrow();
  expect(fetch.requests).toHaveLength(1);
});

test('each cost event is heard once, with the id of its own run', async () => {
  const heard = [];
  const onEvent = ({ type, runId }) => type.startsWith('run.') || heard.push(runId);
  const rig = createRig({ fetch: refundModel(), onEvent });
  await rig.run({ id: 'outer' }, async () => {
    await rig.run({ id: 'inner' }, () => ask(rig));
    await ask(rig);
  });
  rig.cost.record('gpt-4o-mini', USAGE);
  expect(heard).toEqual(['inner', 'outer', undefined]);
});

test("an inner run with a signal of its own still honors the outer run's", async () => {
  const fetch = refundModel();
  const rig = createRig({ fetch });
  const inner = () => rig.run({ signal: new AbortController().signal }, () => ask(rig));
  await expect(rig.run({ signal: AbortSignal.abort() }, inner)).rejects.toThrow();
  expect(fetch.requests).toHaveLength(0);
});

test('calls in parallel share their listeners on a long-lived signal, and leave none', async () => {
  const { signal } = new AbortController();
  let resolve = () => {};
  const allSent = new Promise((done) => {
    resolve = done;
  });
  const counts = [];
  const layer = createRig().layer();
  const call = {
    model: 'gpt-4o-mini',
    messages: [],
    specs: [],
    toolNames: [],
    signal,
    outcomeOf: () => ({ output: '', calledTools: [] }),
  };
  const send = () => {
    if (counts.push(getEventListeners(signal, 'abort').length) === 20) resolve();
    return allSent;
  };
  await Promise.all(Array.from({ length: 20 }, () => layer.call(call, send)));
  // Built packages each have their own copy of the sharing: retry, cost and trace.
  expect(Math.max(...counts)).toBeLessThanOrEqual(3);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('the gate forgets a private scope at its end, and keeps a named one', async () => {
  const store = memoryGateStore();
  const forgetScope = vi.spyOn(store, 'forgetScope');
  const rig = rigWith({ gate: { store } });
  const scope = await rig.run({ tenant: 'acme' }, (run) => runAgent(rig).then(() => run.scope));
  await rig.run({ scope: 'chat-1' }, () => runAgent(rig));
  expect(forgetScope.mock.calls).toEqual([[{ scope, tenant: 'acme' }]]);
  await runAgent(rig);
  expect(forgetScope).toHaveBeenCalledTimes(2);
});
