// A lookup gave cents a hundred times too large, and the model refunded what it was told.
import { createRig, memorySink, type RigOptions } from '@agentrig/all';
import { sqliteState } from '@agentrig/all/sql';
import { scriptedModel } from '@agentrig/all/testing';
import { serve } from '@agentrig/internal/testing/serve';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { STACK_TITLES } from '../faults/load-stack.js';
import type { AgentVariant, Mode, Stack } from '../faults/stack.js';
import { USAGE } from './agent.test-support.js';

const cases = Object.keys(STACK_TITLES).flatMap((name) =>
  (['text', 'stream'] as const).map((mode): [string, Mode] => [name, mode]),
);

const buggyLookup = async () => ({ cents: 2500 * 100 });
const fixedLookup = async () => ({ cents: 2500 });
const ONCE = { refund: { once: ({ orderId }: Record<string, unknown>) => orderId } };
const onWarning = (): void => {};

interface Program extends AgentVariant {
  readonly lookup?: () => Promise<unknown>;
  readonly rig?: RigOptions;
}

describe.each(cases)('%s, %s', async (name, mode) => {
  const { stack }: { stack: Stack } = await import(`../faults/stacks/${name}.ts`);

  async function record() {
    const model = scriptedModel(({ toolResults: [order, receipt], body }) => {
      if (receipt) return { text: 'Refunded.', usage: USAGE };
      const amount = Number(/\d{4,}/.exec(order ?? '')?.[0]);
      const orderId = JSON.stringify(body).includes('B2') ? 'B2' : 'A1';
      const call = order
        ? { name: 'refund', arguments: { orderId, amount } }
        : { name: 'lookup', arguments: { orderId } };
      return { toolCalls: [call], usage: USAGE };
    });
    const server = await serve(model);
    onTestFinished(() => server.close());
    const pay = vi.fn(async () => 'paid');
    const sink = memorySink();

    function build({ lookup = buggyLookup, rig: options, ...variant }: Program = {}) {
      const rig = createRig({ gate: { tools: ONCE }, onEvent() {}, ...options });
      const schema = z.object({ orderId: z.string() });
      const tools = [{ name: 'lookup', description: 'Finds an order.', schema, execute: lookup }];
      const baseURL = `${server.url}/v1`;
      return { rig, agent: stack({ baseURL, mode, rig, refund: pay, tools, ...variant }) };
    }

    const { rig, agent } = build({ rig: { trace: sink, record: true } });
    await rig.run(agent);
    expect(pay).toHaveBeenCalledExactlyOnceWith({ orderId: 'A1', amount: 250_000 });
    pay.mockClear();

    function replay(program: Program, options: Parameters<typeof rig.replay>[2]) {
      const { rig, agent } = build(program);
      return rig.replay(sink.lines, agent, { onWarning, ...options });
    }
    return { model, pay, build, replay, lines: sink.lines };
  }

  test('the hundredfold refund is a test that fails before its fix and passes after it', async () => {
    const { model, pay, replay } = await record();
    async function regressionTest(lookup: () => Promise<unknown>): Promise<void> {
      const run = replay({ lookup }, { match: 'order', liveTools: ['lookup'] });
      await run;
      expect(run.toolCalls[0]?.result).toEqual({ success: true, data: { cents: 2500 } });
    }
    await expect(regressionTest(buggyLookup)).rejects.toMatchObject({
      actual: { data: { cents: 250_000 } },
    });
    await expect(regressionTest(() => Promise.reject(new Error('Down.')))).rejects.toThrow();
    await regressionTest(fixedLookup);

    const limit = { ...ONCE.refund, validate: ({ amount }: { amount: number }) => amount < 10_000 };
    const options = { match: 'order', policies: 'live' } as const;
    const before = replay({}, options);
    const after = replay({ rig: { gate: { tools: { refund: limit } } } }, options);
    await Promise.all([before, after]);
    expect(before.toolCalls[1]?.result?.success).toBe(true);
    expect(before.differences).toEqual([]);
    expect(after.toolCalls[1]).toMatchObject({
      name: 'refund',
      args: { orderId: 'A1', amount: 250_000 },
      source: 'policies',
      result: { reason: 'async-validation' },
    });
    expect([model.requests.length, pay.mock.calls.length]).toEqual([3, 0]);
  });

  test('serves replies in order to another prompt or model, and lists each edit once', async () => {
    const { model, replay } = await record();
    const edited = { prompt: 'Please refund A1.' };
    await expect(replay(edited, {})).rejects.toMatchObject({ reason: 'different_input' });

    const run = replay(
      { ...edited, model: { client: 'openai', id: 'gpt-4o' } },
      { match: 'order' },
    );
    expect(await run).toBe('Refunded.');
    expect(run.differences).toMatchObject([
      { reason: 'different_model', recorded: 'gpt-4o-mini', actual: 'gpt-4o' },
      { reason: 'different_input', actual: edited.prompt },
    ]);

    const claude = { client: 'anthropic', id: 'claude-sonnet-4-5' } as const;
    const swapped = replay({ model: claude }, { match: 'order' });
    if (name === 'raw-sdk') await expect(swapped).rejects.toThrow(/cannot read the recorded reply/);
    else expect(await swapped).toBe('Refunded.');
    expect(model.requests).toHaveLength(3);
  });

  test('rejects with the pause of a paused attempt', async () => {
    const { build } = await record();
    const trace = memorySink();
    const gate = { tools: { refund: { needsApproval: true } } };
    const state = sqliteState(':memory:');
    const { rig, agent } = build({ rig: { state, gate, trace, record: true } });
    const paused = { name: 'RunPausedError' };
    await expect(rig.run({ id: 'ticket-42', durable: true }, agent)).rejects.toMatchObject(paused);
    await expect(rig.replay(trace.lines, agent)).rejects.toMatchObject(paused);
  });

  test('asks a live model under a budget, and runs no tool for it', async () => {
    const { pay, build, replay, lines } = await record();
    const lookup = vi.fn(buggyLookup);
    const { rig, agent } = build({ lookup, prompt: 'Please refund A1.' });
    const live = { liveModel: true, budgetUsd: 0.05, onWarning };
    const run = rig.replay(lines, agent, live);
    expect(await run).toBe('Refunded.');
    expect(run.calls.map(({ source }) => source).join()).toBe('live,recording,live,recording,live');
    expect(rig.cost.totalCostUsd).toBeCloseTo(3 * 0.00021);

    const other = replay({ lookup, prompt: 'Refund B2.' }, live);
    await expect(other).rejects.toThrow(/lookup was called with .*B2.* no result for that/);
    expect(other.toolCalls).toEqual([
      { name: 'lookup', args: { orderId: 'B2' }, source: 'none', result: undefined },
    ]);

    const fixed = replay(
      { lookup: fixedLookup },
      { ...live, liveTools: ['lookup'], ignore: ['amount'] },
    );
    await fixed;
    expect(fixed.toolCalls[1]?.args).toEqual({ orderId: 'A1', amount: 2500 });

    await expect(replay({}, { liveTools: ['refund'] })).rejects.toThrow(/liveOnceTools/);
    expect([lookup.mock.calls.length, pay.mock.calls.length]).toEqual([0, 0]);
  });
});
