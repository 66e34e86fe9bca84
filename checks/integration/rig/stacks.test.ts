import { BudgetExceededError, createRig, memorySink } from '@agentrig/all';
import { scriptedModel } from '@agentrig/all/testing';
import { serve } from '@agentrig/internal/testing/serve';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { STACK_TITLES } from '../faults/load-stack.js';
import { ask, MODEL, USAGE } from './agent.test-support.js';

const REFUND = { name: 'refund', arguments: { orderId: 'A1', amount: 25 } };
const cases = Object.keys(STACK_TITLES).flatMap((name) =>
  ['text', 'stream'].map((mode) => [name, mode]),
);

describe.each(cases)('%s, %s', (name, mode) => {
  async function setUp() {
    const model = scriptedModel(({ toolResults }) =>
      toolResults.length > 0 ? { text: 'Done.' } : { toolCalls: [REFUND] },
    );
    const server = await serve(model);
    onTestFinished(() => server.close());
    const { stack } = await import(`../faults/stacks/${name}.ts`);
    const agentOn = (rig, refund) => stack({ baseURL: `${server.url}/v1`, mode, rig, refund });
    const sink = memorySink();
    return { model, agentOn, sink };
  }

  test('replays a run whose tool asks a model of its own', async () => {
    const { model, agentOn, sink } = await setUp();
    const helper = scriptedModel(() => ({ text: 'Fair.', usage: USAGE }));
    const fetch = (url, init) =>
      (String(url).includes(':1/') ? helper : globalThis.fetch)(url, init);
    const rig = createRig({ trace: sink, record: true, fetch });
    const refund = vi.fn(() => rig.run({ id: 'review' }, () => ask(rig)).then(() => ask(rig)));
    const agent = agentOn(rig, refund);
    const totals = await rig.run((run) => agent().then(() => run.cost.byModel()));
    expect(totals[MODEL].calls).toBe(4);

    expect(await rig.replay(sink.lines, agent)).toBe('Done.');
    expect([model.requests.length, helper.requests.length, refund.mock.calls.length]).toEqual([
      2, 2, 1,
    ]);
  });

  test('replays a run that its budget stopped', async () => {
    const { model, agentOn, sink } = await setUp();
    const onEvent = vi.fn();
    const rig = createRig({ trace: sink, record: true, budgetUsd: 1, onEvent });
    const agent = agentOn(rig, async () =>
      rig.cost.record(MODEL, { inputTokens: 1e7, outputTokens: 0 }),
    );
    const work = () =>
      agent().catch((error) => BudgetExceededError.find(error)?.neededUsd ?? error);
    const ending = await rig.run(work);
    expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: 'cost.refused' }));

    expect(await rig.replay(sink.lines, work)).toBe(ending);
    expect(model.requests).toHaveLength(1);
    expect(sink.lines.filter((line) => JSON.stringify(line).includes('"llm_call"'))).toHaveLength(
      2,
    );
  });
});
