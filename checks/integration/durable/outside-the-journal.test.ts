// What a resume would do again without the journal's knowledge.
import { Budget, JournalError, UnguardedToolError } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { MODEL, refundModel } from '../rig/agent.test-support.js';
import { newWorld, say, TICKET } from './world.test-support.js';

const inputSchema = z.object({ orderId: z.string() });

function modelOf(rig, fetch) {
  const provider = createOpenAI({ baseURL: 'http://127.0.0.1:9/v1', apiKey: 'test', fetch });
  return rigModel(rig, provider.chat(MODEL));
}

describe('another rig', () => {
  it('is refused, even if the error is swallowed', async () => {
    const world = newWorld();
    const other = world.start();
    const run = world.start().run(TICKET, () => other.run(() => say(other, 'a')).catch(() => ''));
    expect(JournalError.find(await run.catch((error) => error))?.reason).toBe('other_rig');
    expect(world.model.requests).toHaveLength(0);
  });

  it('is refused if it belongs to another copy of the package', async () => {
    const world = newWorld();
    vi.resetModules();
    const other = (await import('@agentrig/all')).createRig({ fetch: world.model });
    const run = world.start().run(TICKET, () => say(other, 'a'));
    await expect(run).rejects.toMatchObject({ reason: 'other_rig' });
  });

  it('may be called in a step, or in a durable run of its own', async () => {
    const world = newWorld();
    const other = world.start();
    const attempt = () =>
      world
        .start()
        .run(TICKET, async (run) => [
          await run.step('ask', () => say(other, 'a')),
          await other.run({ id: 'child', durable: true }, () => say(other, 'b')),
        ]);
    expect([await attempt(), await attempt()]).toEqual(Array(2).fill(['a #0', 'b #1']));
  });
});

it("counts a charge on the rig's own tracker once", async () => {
  const world = newWorld();
  const budget = new Budget({ limitUsd: 9, key: 'all', store: world.state.budgets });
  for (const rig of [1, 2].map(() => world.start({ budgets: [budget] }))) {
    await rig.run(TICKET, () => rig.cost.charge({ usd: 1 }));
  }
  expect((await budget.status()).spentUsd).toBe(1);
});

describe('an execute that was set after rigTools', () => {
  function runWith(original, onEvent = () => {}) {
    const world = newWorld(refundModel());
    const rig = world.start({ onEvent });
    const execute = vi.fn(() => 'paid');
    const { refund } = rigTools(rig, { refund: tool(original) });
    const tools = { refund: { ...refund, execute } };
    const model = modelOf(rig, world.model);
    const options = { model, tools, prompt: 'Go', stopWhen: stepCountIs(3) };
    return { execute, result: rig.run(TICKET, () => generateText(options)) };
  }

  it('is refused if the tool had none', async () => {
    const { execute, result } = runWith({ inputSchema });
    await expect(result).rejects.toThrow(UnguardedToolError);
    expect(execute).not.toHaveBeenCalled();
  });

  it('is reported if it has replaced the guarded one', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const onEvent = vi.fn();
    await runWith({ inputSchema, execute: () => '' }, onEvent).result;
    expect(onEvent).toHaveBeenCalledWith(
      expect.objectContaining({ type: 'rig.unjournaled_tool', toolName: 'refund' }),
    );
    expect(warn).toHaveBeenCalledOnce();
  });
});

it('continues a run whose framework swallowed the failure of its last stream', async () => {
  const world = newWorld(scriptedModel([{ status: 503 }, 'Back.']));
  const rig = world.start();
  async function work() {
    const stream = streamText({ model: modelOf(rig, world.model), prompt: 'Go', onError() {} });
    let text = '';
    for await (const part of stream.textStream) text += part;
    return text;
  }
  expect(await rig.run(TICKET, work)).toBe('');
  expect((await rig.runs.get(TICKET.id))?.status).toBe('failed');
  expect(await rig.run(TICKET, work)).toBe('Back.');
});

it('keeps no credential of a hosted MCP server', async () => {
  const world = newWorld();
  const rig = world.start();
  const mcp = {
    type: 'mcp',
    server_url: 'http://user:secret-1@127.0.0.1:9/mcp?token=secret-2',
    headers: { 'x-tenant': 'secret-3' },
  };
  await rig.run(TICKET, () => say(rig, 'a', { tools: [mcp] }));
  const entries = await world.state.journal.entries({ id: TICKET.id, tenant: undefined });
  expect(entries.join()).toContain('/mcp');
  expect(entries.join()).not.toContain('secret-');
});

it("erases a tenant's once calls, and still does not repeat them", async () => {
  const world = newWorld();
  const rig = world.start({ gate: { tools: { refund: { once: () => 'A1' } } } });
  const execute = vi.fn(() => 'private');
  const refund = () => rig.gate.guard({ name: 'refund', execute }, { arguments: { to: 'Ann' } });
  const stored = () =>
    world.state.gate.once.inspect({ toolName: 'refund', tenant: 'acme', key: 'A1' });
  await rig.run({ ...TICKET, tenant: 'acme' }, refund);

  await rig.runs.prune({ tenant: 'acme' });
  expect(await stored()).toMatchObject({ result: '"private"' });
  await rig.runs.prune({ tenant: 'acme', includeUnfinished: true });
  expect(await stored()).toEqual({ state: 'done', args: 'null', result: undefined });
  await rig.run({ ...TICKET, tenant: 'acme' }, refund);
  expect(execute).toHaveBeenCalledOnce();
});

it('goes on with parallel tool calls that have changed but keep their ids', async () => {
  const world = newWorld();
  const execute = vi.fn(({ n }) => n);
  const calls = (rig, more) =>
    Promise.all(
      [1, 2].map((n) =>
        rig.gate.guard({ name: 'add', execute }, { id: `call-${n}`, arguments: { n, ...more } }),
      ),
    );
  await world.crash((rig, die) => rig.run(TICKET, () => calls(rig, {}).then(die)));
  const rig = world.start();
  const results = await rig.run({ ...TICKET, onChange: 'continue' }, () =>
    calls(rig, { unit: 'm' }),
  );
  expect(results.map(({ data }) => data)).toEqual([1, 2]);
  expect(execute).toHaveBeenCalledTimes(2);
});

it('refuses an array whose named properties would be lost', async () => {
  const run = newWorld()
    .start()
    .run(TICKET, ({ step }) => step('match', () => ({ found: /b/.exec('abc') })));
  await expect(run).rejects.toMatchObject({ reason: 'unstorable', path: '$.found' });
});
