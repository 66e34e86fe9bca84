import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  Budget,
  BudgetExceededError,
  createRig,
  type GateOptions,
  memorySink,
  type Rig,
  type RigOptions,
  RunPausedError,
  type RunWork,
  type TraceLine,
} from '@agentrig/all';
import { loadRecording, Replayer } from '@agentrig/all/replay';
import { recordOrReplay, scriptedModel } from '@agentrig/all/testing';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { echoModel, newWorld, say, TICKET } from '../durable/world.test-support.js';
import {
  ask,
  CALL_USD,
  ORDER,
  refundModel,
  runAgent,
  temporaryFolder,
} from './agent.test-support.js';

type Policies = NonNullable<GateOptions['tools']>[string];
type Work = (rig: Rig) => unknown;

const QUIET = { onWarning() {} };
const ORDERED = { ...QUIET, match: 'order' } as const;
const POLICIES = { ...QUIET, policies: 'live' } as const;
const LIVE = { ...QUIET, liveModel: true, budgetUsd: 0.05 };
const once: Policies['once'] = ({ orderId }) => orderId;

function newRig(options: RigOptions = {}): Rig {
  return createRig({ fetch: echoModel(), retry: { sleep() {} }, onEvent() {}, ...options });
}

/** A rig with the tool `refund`, and with a recording of its runs in `lines`. */
function shop(refund: Policies = {}, options: RigOptions = {}) {
  const sink = memorySink();
  const gate = { ...options.gate, tools: { refund } };
  const rig = newRig({ trace: sink, record: true, fetch: refundModel(), ...options, gate });
  const pay = vi.fn((): unknown => 'paid');
  rig.gate.registerTool({ name: 'refund', schema: ORDER, execute: pay });
  const call = (orderId = 'A1') => rig.gate.interceptAndExecute('refund', { orderId });
  return { rig, pay, call, lines: sink.lines };
}

async function record(work: Work, options: RigOptions = {}): Promise<readonly TraceLine[]> {
  const sink = memorySink();
  const rig = newRig({ trace: sink, record: true, ...options });
  await rig.run(() => work(rig));
  return sink.lines;
}

describe("match: 'order'", () => {
  test('gives each parallel branch its own reply, whichever asks first', async () => {
    const lines = await record((rig) => Promise.all([say(rig, 'On cats'), say(rig, 'On dogs')]));
    const rig = newRig();
    const work = async () => [await say(rig, 'Write on dogs'), await say(rig, 'Write on cats')];
    expect(await rig.replay(lines, work, ORDERED)).toEqual(['On dogs #1', 'On cats #0']);
  });

  test('pairs any number of branches, and keeps their order and warns if the words do not tell', async () => {
    const rig = newRig();
    const all = (rig: Rig, prompts: string[]) => Promise.all(prompts.map((text) => say(rig, text)));
    const ids = Array.from({ length: 60 }, (_, index) => `d${index}`);
    const many = await record((rig) => all(rig, ids));
    const reversed = ids.toReversed().map((id) => `Read ${id}`);
    const replies = await rig.replay(many, () => all(rig, reversed), ORDERED);
    expect(replies.map((reply) => `Read ${reply.split(' ')[0]}`)).toEqual(reversed);

    const two = await record((rig) => all(rig, ['List all that speaks for it', 'Cons']));
    const onWarning = vi.fn();
    const replay = rig.replay(two, () => all(rig, ['Pros', 'Risks']), { ...ORDERED, onWarning });
    expect(await replay).toEqual(['List all that speaks for it #0', 'Cons #1']);
    expect(onWarning).toHaveBeenCalledWith(expect.objectContaining({ reason: 'assumed' }));
  });

  test('repeats a failure for the model that had it, and skips it for another', async () => {
    const fetch = scriptedModel([{ status: 503 }, 'One.', 'Two.']);
    const work = (rig: Rig, text: string, fields = {}) =>
      say(rig, text, fields).then(async (first) => [first, await say(rig, first, fields)]);
    const lines = await record((rig) => work(rig, 'Go'), { fetch });
    const rig = newRig();

    const edited = rig.replay(lines, () => work(rig, 'Start'), ORDERED);
    expect(await edited).toEqual(['One.', 'Two.']);
    expect(edited.calls.map(({ outcome }) => outcome)).toEqual(['error', 'ok', 'ok']);
    const swapped = rig.replay(lines, () => work(rig, 'Go', { model: 'gpt-4o' }), ORDERED);
    expect(await swapped).toEqual(['One.', 'Two.']);
    expect(swapped.differences.map(({ reason }) => reason)).toEqual([
      'different_model',
      'missing_call',
    ]);
  });

  test('still refuses other tool calls, another number of replies, and a stream for a whole reply', async () => {
    const { rig, call, lines } = shop({}, { fetch: echoModel() });
    await rig.run(() => say(rig, 'Go').then(() => call()));
    const reasonOf = (work: () => unknown) =>
      rig.replay(lines, work, ORDERED).catch((error) => error.reason);
    expect(await reasonOf(() => say(rig, 'Hi').then(() => call('B2')))).toBe('different_input');
    expect(await reasonOf(() => say(rig, 'Hi'))).toBe('missing_call');
    expect(await reasonOf(() => call())).toBe('missing_call');
    expect(await reasonOf(() => say(rig, 'Hi').then(() => say(rig, 'Hi')))).toBe('unrecorded_call');
    const streamed = rig.replay(lines, () => ask(rig, { stream: true }), ORDERED);
    await expect(streamed).rejects.toThrow(/One of the two is streamed/);
  });

  test('warns once of an edit, in a recording of the first rules and in a bare Replayer', async () => {
    const lines = (await record((rig) => say(rig, 'Go'))).map(({ rules: _, ...line }) => line);
    const onWarning = vi.fn();
    const tape = new Replayer(await loadRecording(lines as TraceLine[]), { ...ORDERED, onWarning });
    const input = { max_tokens: 100, messages: [{ role: 'user', content: 'Start' }] };
    await tape.run(() => tape.call({ kind: 'model', name: 'gpt-4o-mini', input }));
    expect(tape.calls).toMatchObject([{ kind: 'model', input, source: 'recording' }]);
    expect(onWarning).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ reason: 'changed', paths: ['$.messages[0].content'] }),
    );
  });
});

describe('liveTools', () => {
  test('diverges if the tool now throws, and refuses a misspelt name', async () => {
    const { rig, pay, lines } = shop();
    await rig.run(() => runAgent(rig));
    const replay = (name: string) =>
      rig.replay(lines, () => runAgent(rig), { ...QUIET, liveTools: [name] });
    expect(await replay('refund')).toBe('Done.');
    pay.mockRejectedValue(new Error('Down.'));
    await expect(replay('refund')).rejects.toMatchObject({ reason: 'different_input' });
    await expect(replay('refnud')).rejects.toThrow(/Did you mean 'refund'/);
  });

  test('diverges if the last call now fails or is left out, but not if it has other arguments', async () => {
    const { rig, pay, call, lines } = shop();
    await rig.run(() => call());
    const replay = (work: () => unknown) =>
      rig.replay(lines, work, { ...QUIET, liveTools: ['refund'] });
    expect(await replay(() => call('B2'))).toEqual({ success: true, data: 'paid' });
    await expect(replay(() => {})).rejects.toMatchObject({ reason: 'missing_call' });
    pay.mockRejectedValue(new Error('Down.'));
    await expect(replay(() => call())).rejects.toMatchObject({ reason: 'different_outcome' });
  });

  test("runs a once tool on request, and leaves the store's keys and the listeners alone", async () => {
    const recorded = shop({ once });
    await recorded.rig.run(() => recorded.call());
    const onGateSuccess = vi.fn();
    const { rig, pay, call } = shop({ once }, { gate: { onGateSuccess } });
    await rig.replay(recorded.lines, () => call(), { liveOnceTools: ['refund'] });
    expect(onGateSuccess).not.toHaveBeenCalled();
    expect(await rig.run(() => call())).toEqual({ success: true, data: 'paid' });
    expect(pay).toHaveBeenCalledTimes(2);
  });

  test('lets a tool ask a model only under a budget, and run no other tool unasked', async () => {
    const fetch = echoModel();
    const { rig, pay, call, lines } = shop({}, { fetch });
    await rig.run(() => call());
    const replay = (budgetUsd?: number) =>
      rig.replay(lines, () => call(), { ...QUIET, liveTools: ['refund'], budgetUsd });
    pay.mockImplementation(() => say(rig, 'Fair?'));
    await expect(replay()).rejects.toThrow(/Pass budgetUsd/);
    expect(fetch.requests).toHaveLength(0);
    expect((await replay(0.01)).data).toBe('Fair? #0');
    expect(rig.cost.totalCostUsd).toBeCloseTo(CALL_USD, 6);

    const execute = vi.fn();
    rig.gate.registerTool({ name: 'email', schema: ORDER, execute });
    pay.mockImplementation(() => rig.gate.interceptAndExecute('email', {}));
    await expect(replay()).rejects.toThrow(/called 'email'/);
    expect(execute).not.toHaveBeenCalled();
  });

  test('never runs a call that nobody approved', async () => {
    const { rig, pay, call, lines } = shop({ approve: () => false });
    await rig.run(() => call());
    const replay = rig.replay(lines, () => call(), { liveTools: ['refund'] });
    expect((await replay).reason).toBe('denied');
    expect([replay.differences, pay.mock.calls]).toEqual([[], []]);
  });
});

describe("policies: 'live'", () => {
  async function reasonsUnder(policies: Policies, recorded: ReturnType<typeof shop>) {
    const { rig, pay, call } = shop(policies);
    const replay = rig.replay(recorded.lines, () => call().then(() => call()), {
      ...POLICIES,
      ...ORDERED,
    });
    await replay;
    expect(pay).not.toHaveBeenCalled();
    return replay.toolCalls.map(({ result }) => result?.reason ?? result?.repeated ?? 'ran');
  }

  test('shows what a new once, limit on repeats or needsApproval would have done', async () => {
    const recorded = shop();
    await recorded.rig.run(() => recorded.call().then(() => recorded.call()));
    expect(await reasonsUnder({}, recorded)).toEqual(['ran', 'ran']);
    expect(await reasonsUnder({ once }, recorded)).toEqual(['ran', true]);
    expect(await reasonsUnder({ maxRepeats: 1 }, recorded)).toEqual(['ran', 'loop']);
    expect(await reasonsUnder({ needsApproval: true }, recorded)).toEqual(['denied', 'denied']);
  });

  test('asks neither approve nor reconcile', async () => {
    const recorded = shop();
    recorded.pay.mockRejectedValueOnce(new Error('Reset.'));
    await recorded.rig.run(() => recorded.call().then(() => recorded.call()));
    const [approve, reconcile] = [vi.fn(), vi.fn()];
    expect(await reasonsUnder({ once }, recorded)).toEqual(['outcome-unknown', 'outcome-unknown']);
    expect(await reasonsUnder({ once, approve, reconcile }, recorded)).toEqual([
      'outcome-unknown',
      'ran',
    ]);
    expect([approve.mock.calls, reconcile.mock.calls]).toEqual([[], []]);
  });

  test('says once that approve was not asked, and diverges at a last call that is now refused', async () => {
    const recorded = shop();
    await recorded.rig.run(() => recorded.call().then(() => recorded.call()));
    const onWarning = vi.fn();
    function replay(policies: Policies) {
      const { rig, call } = shop(policies);
      return rig.replay(recorded.lines, () => call().then(() => call()), {
        ...POLICIES,
        onWarning,
      });
    }
    await replay({ approve: () => false });
    expect(onWarning).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ reason: 'assumed' }),
    );
    await expect(replay({ validate: () => false })).rejects.toThrow(/in the result of tool refund/);
  });

  test('takes only the call that a person approved for approved, in a resumed run', async () => {
    const { state } = newWorld();
    const recorded = shop({ needsApproval: ({ orderId }) => orderId === 'B2' }, { state });
    const work = (call: typeof recorded.call) => () => call('A1').then(() => call('B2'));
    const { runs, run } = recorded.rig;
    await expect(run(TICKET, work(recorded.call))).rejects.toThrow(RunPausedError);
    const waitId = (await runs.get(TICKET.id))?.waitingFor[0]?.id ?? '';
    await runs.decide(TICKET.id, waitId, { approved: true });
    // The second time, both calls are served from the journal.
    for (const _ of ['resumed', 'finished']) {
      await run(TICKET, work(recorded.call));
      const { rig, pay, call } = shop({ needsApproval: true });
      const replay = rig.replay(recorded.lines, work(call), { ...ORDERED, liveTools: ['refund'] });
      await replay;
      expect(replay.toolCalls.map(({ result }) => result?.reason)).toEqual(['denied', undefined]);
      expect(pay).toHaveBeenCalledOnce();
    }
  });

  test('keeps a repeat that an earlier run caused, and notices a once that was removed', async () => {
    const recorded = shop({ once });
    await recorded.call();
    await recorded.rig.run({ id: 'again' }, () => recorded.call().then(() => recorded.call()));
    const lines = recorded.lines.filter(({ run_id }) => run_id === 'again');
    expect(await reasonsUnder({ once }, { ...recorded, lines })).toEqual([true, true]);
    const asking = { once, needsApproval: true };
    expect(await reasonsUnder(asking, { ...recorded, lines })).toEqual([true, true]);
    expect(await reasonsUnder({}, { ...recorded, lines })).toEqual(['ran', 'ran']);
  });

  test('diverges at a call that was refused and is now let through', async () => {
    const recorded = shop({ validate: () => false });
    await recorded.rig.run(() => recorded.call());
    await expect(reasonsUnder({}, recorded)).rejects.toThrow(/recorded call was refused/);
  });

  test('lets a recorded call be left out only when matching by order', async () => {
    const { rig, call, lines } = shop();
    await rig.run(() => call());
    await expect(rig.replay(lines, () => {}, POLICIES)).rejects.toThrow(/never made/);
    const replay = rig.replay(lines, () => {}, { ...POLICIES, ...ORDERED });
    await replay;
    expect(replay.differences).toMatchObject([{ reason: 'missing_call' }]);
  });

  test('gives validate the tenant and the context', async () => {
    const validate = vi.fn();
    const { rig, call, lines } = shop({ validate });
    await rig.run(() => call());
    const caller = { tenant: 'acme', context: { user: 7 } };
    await rig.replay(lines, () => call(), { ...POLICIES, ...caller });
    expect(validate).toHaveBeenLastCalledWith({ orderId: 'A1' }, expect.objectContaining(caller));
  });

  test("follows a durable run's steps, its pause and its approval", async () => {
    const { state } = newWorld();
    const { rig, pay, lines } = shop({ once, needsApproval: true }, { state });
    const work: Parameters<Rig['replay']>[1] = async (run) =>
      `${await run.step('id', () => crypto.randomUUID())} ${await runAgent(rig)}`;
    await expect(rig.run(TICKET, work)).rejects.toThrow(RunPausedError);
    const waitId = (await rig.runs.get(TICKET.id))?.waitingFor[0]?.id ?? '';
    await rig.runs.decide(TICKET.id, waitId, { approved: true });
    const answer = await rig.run(TICKET, work);

    for (const options of [ORDERED, POLICIES, LIVE]) {
      const replay = rig.replay(lines, work, options);
      expect(await replay).toBe(answer);
      expect(replay.differences).toEqual([]);
    }
    for (const options of [{}, POLICIES, { liveOnceTools: ['refund'] }]) {
      const paused = rig.replay(lines, work, { ...options, attempt: 1 });
      await expect(paused).rejects.toMatchObject({ code: 'AGENTRIG_RUN_PAUSED' });
    }
    expect(pay).toHaveBeenCalledOnce();
  });
});

describe('liveModel', () => {
  test('needs a budget, and keeps to it', async () => {
    const lines = await record((rig) => say(rig, 'Go'));
    const replay = (rig: Rig, budgetUsd?: number) =>
      rig.replay(lines, () => say(rig, 'Hi'), { liveModel: true, budgetUsd });
    await expect(replay(newRig())).rejects.toThrow(/needs a limit/);
    expect(await replay(newRig({ budgetUsd: 1 }))).toBe('Hi #0');
    expect(await replay(newRig(), 1e-6).catch(BudgetExceededError.find)).toBeInstanceOf(
      BudgetExceededError,
    );
  });

  test('rejects if the last call failed, even where the agent swallows that', async () => {
    const lines = await record((rig) => say(rig, 'Go'));
    const replay = (rig: Rig, budgetUsd: number) =>
      rig.replay(lines, () => say(rig, 'Hi').catch(() => 'Sorry.'), { ...LIVE, budgetUsd });
    await expect(replay(newRig(), 1e-6)).rejects.toThrow(BudgetExceededError);
    await expect(replay(newRig({ fetch: scriptedModel([{ status: 401 }]) }), 1)).rejects.toThrow();
    expect(await replay(newRig({ fetch: scriptedModel([{ status: 503 }, 'Up.']) }), 1)).toBe('Up.');
  });

  test("spends none of a customer's budget", async () => {
    const lines = await record((rig) => say(rig, 'Go'));
    const rig = newRig();
    const budgets = [new Budget({ limitUsd: 0 })];
    const work = () => rig.run({ tenant: 'acme', budgets }, () => say(rig, 'Hi'));
    expect(await rig.replay(lines, work, LIVE)).toBe('Hi #0');
    expect(rig.cost.totalCostUsd).toBeCloseTo(CALL_USD, 6);
  });

  test.each([
    [{ tools: [{ type: 'mcp', server_label: 'bank', require_approval: 'never' }] }, /may run bank/],
    [{ conversation: 'conv_1' }, /stored conversation/],
  ])('sends no request that has an effect at the provider: %j', async (fields, message) => {
    const lines = await record((rig) => say(rig, 'Go'));
    const fetch = echoModel();
    const rig = newRig({ fetch });
    const body = JSON.stringify({ model: 'gpt-4o-mini', input: 'Go', ...fields });
    const work = () => rig.fetch('http://127.0.0.1:1/v1/responses', { method: 'POST', body });
    await expect(rig.replay(lines, work, LIVE)).rejects.toThrow(message);
    expect(fetch.requests).toHaveLength(0);
  });

  test('names a tool that was never recorded, and lists one that is no longer called', async () => {
    const { rig, pay, lines } = shop();
    const withoutTools = await record((rig) => say(rig, 'Go'));
    const replay = rig.replay(withoutTools, () => runAgent(rig), LIVE);
    await expect(replay).rejects.toThrow(/live model called tool refund/);
    expect(pay).not.toHaveBeenCalled();

    await rig.run(() => runAgent(rig));
    const polite = shop({}, { fetch: scriptedModel(['No.']) }).rig;
    const refusal = polite.replay(lines, () => runAgent(polite), LIVE);
    expect(await refusal).toBe('No.');
    expect(refusal.differences).toMatchObject([{ reason: 'missing_call', call: { kind: 'tool' } }]);
  });
});

describe("a replayed program's own code", () => {
  test('charges neither the rig nor a customer', async () => {
    const lines = await record(() => {});
    const rig = newRig({ prices: { local: { input: 1, output: 1 } } });
    const customer = new Budget({ limitUsd: 5 });
    const spentUsd = await rig.replay(lines, async ({ cost }) => {
      await rig.cost.charge({ usd: 1 });
      rig.cost.record('local', { inputTokens: 1e6, outputTokens: 0 });
      await rig.run({ budgets: [customer] }, (run) => run.cost.charge({ usd: 1 }));
      return cost.totalCostUsd;
    });
    expect([spentUsd, rig.cost.totalCostUsd, (await customer.status()).spentUsd]).toEqual([
      3, 0, 0,
    ]);
  });

  test('settles no real key, and changes no durable run', async () => {
    const lines = await record(() => {});
    const { rig, pay, call } = shop({ once }, { state: newWorld().state });
    pay.mockRejectedValue(new Error('Reset.'));
    await call();
    await rig.replay(lines, () => rig.gate.resolveOnce('refund', 'A1', { happened: false }));
    expect(await rig.gate.listUnresolved()).toHaveLength(1);

    const { decide, recover, cancel, prune } = rig.runs;
    const approve = () => decide(TICKET.id, 'wait', { approved: true });
    for (const work of [approve, () => recover(() => {}), () => cancel(TICKET.id), () => prune()]) {
      await expect(rig.replay<unknown>(lines, work)).rejects.toThrow(/would change real runs/);
    }
  });
});

test('the lists of a replay cannot be read before it has begun, and are empty if it never does', async () => {
  const replay = newRig().replay([], () => {});
  expect(() => replay.differences).toThrow(/Await the replay/);
  await expect(replay).rejects.toThrow(/no recording/);
  expect(replay.differences).toEqual([]);
});

test("a killed run's replay says that the recording ends there, wherever it was killed", async () => {
  const { rig, lines } = shop();
  await rig.run(() => runAgent(rig));
  const lastEnd = lines.findLastIndex(({ type }) => type === 'call_end');
  const firstSpan = lines.findIndex(({ type }) => type === 'span_start');
  for (let length = firstSpan + 1; length <= lastEnd; length++) {
    const replay = rig.replay(lines.slice(0, length), () => runAgent(rig));
    await expect(replay).rejects.toThrow(/recording ends here|recording of .* stops here/);
  }
  const longer = rig.replay(lines, () => runAgent(rig).then(() => ask(rig)));
  await expect(longer).rejects.toThrow(/no calls left/);
});

describe('recordOrReplay', () => {
  beforeEach(() => {
    for (const name of ['CI', 'GITHUB_ACTIONS']) vi.stubEnv(name, '');
    onTestFinished(() => void vi.unstubAllEnvs());
  });

  test('records a missing file and then replays it, with the same tool calls', async () => {
    const file = join(temporaryFolder(), 'recordings', 'refund.jsonl');
    const { rig, pay } = shop({}, { trace: undefined, record: false });
    for (const source of ['live', 'recording']) {
      const replay = recordOrReplay(rig, file, () => runAgent(rig));
      expect(await replay).toBe('Done.');
      expect(replay.toolCalls).toEqual([
        {
          name: 'refund',
          args: { orderId: 'A1' },
          source,
          result: { success: true, data: 'paid' },
        },
      ]);
    }
    expect(pay).toHaveBeenCalledOnce();
  });

  test('writes the file of a returned stream once that has ended', async () => {
    const file = join(temporaryFolder(), 'stream.jsonl');
    const rig = newRig();
    async function* words() {
      yield await say(rig, 'Go');
    }
    const stream = await recordOrReplay(rig, file, words);
    expect(existsSync(file)).toBe(false);
    for await (const word of stream) expect(word).toBe('Go #0');
    await rig.flush();
    expect((await loadRecording(file)).calls.at(-1)).toMatchObject({ outcome: 'ok' });
  });

  test('keeps nothing of a run that failed, even quietly, and records nothing in CI', async () => {
    const folder = temporaryFolder();
    const rig = newRig({ fetch: scriptedModel(() => ({ status: 401 })) });
    const attempt = (work: () => unknown) => recordOrReplay(rig, join(folder, 'a.jsonl'), work);
    await expect(attempt(() => ask(rig))).rejects.toMatchObject({ status: 401 });
    await expect(attempt(() => ask(rig).catch(() => 'Sorry.'))).rejects.toThrow(/not written/);
    vi.stubEnv('CI', 'true');
    const work = vi.fn();
    await expect(attempt(work)).rejects.toThrow(/nothing is recorded in CI/);
    expect([work.mock.calls, readdirSync(folder)]).toEqual([[], []]);
  });
});

describe('a run id that several tenants used', () => {
  const echo: RunWork<string, string> = (run) => run.step('echo', () => run.input);

  async function recordAs(...tenants: string[]) {
    const sink = memorySink();
    const rig = newRig({ trace: sink, record: ({ tenant }) => tenant !== 'unrecorded' });
    for (const [index, tenant] of tenants.entries()) {
      await rig.run({ id: 'ticket-1', tenant, input: `${tenant} ${index}` }, echo);
    }
    return (options?: { tenant?: string; attempt?: number }) =>
      rig.replay(sink.lines, echo, options);
  }

  test("replays the named tenant's run, and counts only its attempts", async () => {
    const replay = await recordAs('globex', 'acme', 'acme', 'globex');
    expect(await replay({ tenant: 'acme' })).toBe('acme 2');
    expect(await replay({ tenant: 'acme', attempt: 1 })).toBe('acme 1');
    expect(await replay({ attempt: 1 })).toBe('globex 0');
  });

  test("never replays another tenant's run instead", async () => {
    const replay = await recordAs('acme', 'globex', 'unrecorded');
    await expect(replay()).rejects.toThrow('such as acme and globex. Choose one with tenant.');
    await expect(replay({ tenant: 'unrecorded' })).rejects.toThrow('for tenant unrecorded');
  });

  test('replays the only recording under any tenant, or none', async () => {
    const replay = await recordAs('acme');
    expect([await replay(), await replay({ tenant: 'test' })]).toEqual(['acme 0', 'acme 0']);
  });
});
