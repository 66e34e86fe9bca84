// The command on what a real agent leaves behind: its state, and its recordings.

import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Budget, createRig, type RigState } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { redisBudgetStore, redisGateStore } from '@agentrig/all/redis';
import { postgresState, sqliteState } from '@agentrig/all/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { type ScriptedStep, scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, stepCountIs, tool } from 'ai';
import { Redis } from 'ioredis';
import { Pool } from 'pg';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { runCaptured } from '../../../packages/all/src/cli/run-captured.test-support.js';

const scratch = mkdtempSync(join(tmpdir(), 'agentrig-on-call-'));
const prefix = `t${crypto.randomUUID().slice(0, 8)}`;
const pool = new Pool({ connectionString: postgresUrl });
const redis = redisUrl ? new Redis(redisUrl) : undefined;

beforeAll(() => {
  // The drivers are those of the project that the command is run in.
  vi.spyOn(process, 'cwd').mockReturnValue(import.meta.dirname);
  vi.spyOn(console, 'warn').mockImplementation(() => {});
});

afterAll(async () => {
  const own = 'SELECT tablename FROM pg_tables WHERE starts_with(tablename, $1)';
  for (const { tablename } of postgresUrl ? (await pool.query(own, [prefix])).rows : []) {
    await pool.query(`DROP TABLE IF EXISTS ${tablename} CASCADE`);
  }
  for (const key of (await redis?.keys(`${prefix}:*`)) ?? []) await redis?.del(key);
  await pool.end();
  redis?.disconnect();
  rmSync(scratch, { recursive: true });
});

function refundOf(orderId: string, cents: number) {
  return { name: 'refund', arguments: { orderId, cents } };
}

function supportAgent(state: RigState, trace: string) {
  const refunded: string[] = [];
  const rig = createRig({
    state,
    trace,
    record: true,
    retry: { sleep() {} },
    budgets: [new Budget({ limitUsd: 5, period: 'month', key: 'all:eu', store: state.budgets })],
    gate: {
      tools: {
        refund: {
          once: (args: { orderId: string }) => args.orderId,
          needsApproval: (args: { cents: number }) => args.cents > 10_000,
        },
      },
    },
  });
  const refund = tool({
    inputSchema: z.object({ orderId: z.string(), cents: z.number() }),
    async execute({ orderId }) {
      refunded.push(orderId);
      if (orderId === 'LOST') throw new Error('socket hang up');
      return { refundId: `re_${orderId}` };
    },
  });
  function run(tenant: string, id: string, ...script: ScriptedStep[]) {
    const fetch = scriptedModel(script);
    const openai = createOpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'none', fetch });
    const durable = state.journal !== undefined;
    return rig
      .run({ id, tenant, durable }, async ({ cost }) => {
        await cost.charge({ usd: 0.25, label: 'search' });
        const model = rigModel(rig, openai('gpt-4o-mini'));
        const tools = rigTools(rig, { refund });
        return (
          await generateText({ model, tools, prompt: 'Refund me.', stopWhen: stepCountIs(5) })
        ).text;
      })
      .catch((error: Error) => error.name);
  }
  return { rig, run, refunded };
}

async function json(...args: string[]) {
  const { stdout, stderr } = await runCaptured(...args, '--json');
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const file = join(scratch, 'state.db');
const states: [name: string, location: string, state: RigState][] = [
  ['SQLite', file, sqliteState(file, { prefix })],
];
if (postgresUrl) states.push(['PostgreSQL', postgresUrl, postgresState(pool, { prefix })]);
if (redisUrl && redis) {
  const budgets = redisBudgetStore(redis, { prefix });
  states.push(['Redis', redisUrl, { gate: redisGateStore(redis, { prefix }), budgets }]);
}

describe.each(states)('on %s', (name, location, state) => {
  const traces = join(scratch, name);
  const source = [location, '--prefix', prefix];
  const { rig, run, refunded } = supportAgent(state, traces);
  const outage = { status: 503 };

  beforeAll(async () => {
    await run('acme', 'fine', outage, { toolCalls: [refundOf('A1', 100)] }, 'Refunded.');
    await run('acme', 'down', outage, outage, outage);
    await run('acme', 'lost', { toolCalls: [refundOf('LOST', 5)] }, 'I cannot tell.');
  });

  it('shows a budget with its limit', async () => {
    const { budgets } = await json('budget', 'status', ...source);
    expect(budgets).toMatchObject([{ key: 'all:eu', period: 'month', limitUsd: 5, heldUsd: 0 }]);
    expect(budgets[0].spentUsd).toBeCloseTo(rig.cost.totalCostUsd, 9);
    expect(budgets[0].remainingUsd).toBeCloseTo(5 - rig.cost.totalCostUsd, 9);
  });

  it('shows a budget that refuses every call, with the limit that it now has', async () => {
    for (const limitUsd of [0.5, 0.1]) {
      const budget = new Budget({ limitUsd, key: 'tiny', store: state.budgets });
      const { cost } = createRig({ budgets: [budget] });
      await expect(
        cost.reserve('gpt-4o', { inputTokens: 100, outputTokens: 100_000 }),
      ).rejects.toThrow('tiny');
      expect(await json('budget', 'status', ...source, '--key', 'tiny')).toMatchObject({
        budgets: [{ limitUsd, spentUsd: 0, heldUsd: 0, remainingUsd: limitUsd }],
      });
    }
  });

  it('names the prefix that it looked for', async () => {
    const { exitCode, stderr } = await runCaptured(
      'once',
      'list',
      location,
      '--prefix',
      `${prefix}x`,
    );
    expect(exitCode).toBe(2);
    expect(stderr).toContain(`with the prefix '${prefix}x'`);
  });

  it.runIf(!state.journal)('says that it keeps no runs', async () => {
    expect((await runCaptured('runs', ...source)).stderr).toContain('but no runs');
  });

  it.runIf(state.journal)('tells the same of runs and spending as the traces do', async () => {
    const [stored, traced] = [await json('runs', ...source), await json('runs', traces)];
    expect(stored.runs).toMatchObject([
      { id: 'lost', status: 'done', unknownOutcomes: ['refund'] },
      { id: 'down', status: 'failed', cause: expect.stringMatching(/^gpt-4o-mini: 503 /) },
      { id: 'fine', status: 'done', cause: null },
    ]);
    expect(traced.runs[0].unknownOutcomes).toEqual(['refund']);
    expect(traced.failures).toEqual(stored.failures);
    expect(traced.runs[1].error).toBe(stored.runs[1].error);
    const by = ['--by', 'tenant,day,model,label'];
    const spent = await json('spend', ...source, ...by);
    expect(spent.total.costUsd).toBeCloseTo(rig.cost.totalCostUsd, 9);
    expect(spent).toEqual(await json('spend', traces, ...by));
  });

  it('prints a run as a conversation', async () => {
    for (const from of state.journal ? [source, [traces]] : [[traces]]) {
      const { stdout } = await runCaptured('runs', 'show', 'fine', ...from);
      expect(stdout).toMatch(
        /user +\| Refund me\..*calls refund .*"A1".*result +\| .*re_A1.*assistant \| Refunded\./s,
      );
    }
  });

  it('lists an unresolved key, and settles it once', async () => {
    const call = {
      toolName: 'refund',
      key: 'LOST',
      tenant: 'acme',
      runId: 'lost',
      error: expect.stringContaining('socket hang up'),
      args: { orderId: 'LOST', cents: 5 },
    };
    expect(await json('once', 'list', ...source)).toMatchObject({ unresolved: [call] });
    const resolve = [
      'once',
      'resolve',
      'refund',
      'LOST',
      ...source,
      '--happened',
      '--result',
      '{"n":1}',
    ];
    expect(await json(...resolve)).toMatchObject({ ...call, changed: true, happened: true });
    expect(await runCaptured(...resolve)).toMatchObject({ exitCode: 2 });
    await run('acme', 'again', { toolCalls: [refundOf('LOST', 5)] }, 'It was refunded.');
    expect(refunded).toEqual(['A1', 'LOST']);
  });

  it.runIf(state.journal)('decides only what is named without doubt', async () => {
    const toolCalls = [refundOf('B1', 20_000), refundOf('B2', 30_000)];
    await run('acme', 'big', { toolCalls });
    await run('globex', 'big', { toolCalls });
    const approve = ['runs', 'approve', 'big', ...source];
    expect((await runCaptured(...approve)).stderr).toContain('2 tenants have');
    const { stderr } = await runCaptured(...approve, '--tenant', 'acme');
    const [, wait = ''] = /--wait (\S+) for refund \{"orderId":"B1"/.exec(stderr) ?? [];
    expect((await runCaptured(...approve, '--tenant', 'acme', '--wait', wait)).stdout).toContain(
      `Approved in run 'big' of tenant 'acme': refund {"orderId":"B1","cents":20000}`,
    );
    const deny = ['runs', 'deny', 'big', ...source, '--tenant', 'acme', '--reason', 'Too much.'];
    expect(await json(...deny)).toMatchObject({
      status: 'ready',
      decided: [{ args: { orderId: 'B2' } }],
    });
    expect(await runCaptured(...deny)).toMatchObject({ exitCode: 1 });
    expect(await run('acme', 'big', 'One of two.')).toBe('One of two.');
    expect(refunded.slice(2)).toEqual(['B1']);
    for (const from of [source, [traces]]) {
      const { stdout } = await runCaptured('runs', 'show', 'big', ...from, '--tenant', 'acme');
      expect(stdout).toMatch(
        /refund \(paused the run\).*Attempt 2.*Too much\..*assistant \| One of two/s,
      );
    }
  });

  it.runIf(state.journal)('cancels and prunes', async () => {
    const prune = ['runs', 'prune', ...source, '--older-than', '0s', '--tenant', 'globex'];
    expect(await json(...prune)).toMatchObject({ count: 0 });
    expect(await json('runs', 'cancel', 'big', ...source, '--tenant', 'globex')).toMatchObject({
      previousStatus: 'paused',
      status: 'canceled',
    });
    const runs = [{ id: 'big', tenant: 'globex' }];
    expect(await json(...prune, '--dry-run')).toMatchObject({ runs });
    expect(await json(...prune)).toMatchObject({ runs });
    expect((await json('runs', ...source)).total).toBe(5);
  });

  it('tells a call that was served or repeated from one that was made', async () => {
    const toolCalls = [refundOf('C1', 5)];
    await run('acme', 'twice', { toolCalls }, outage, outage, outage);
    await run('acme', 'twice', ...(state.journal ? [] : [{ toolCalls }]), 'Refunded.');
    const { steps } = await json('runs', 'show', 'twice', traces);
    expect(steps.filter(({ kind }: { kind: string }) => kind === 'tool')).toMatchObject([
      { served: false, repeated: false },
      { served: !!state.journal, repeated: !state.journal },
    ]);
    expect((await runCaptured('runs', 'show', 'twice', traces)).stdout).toMatch(
      /tool refund \((served from the journal|did not run)/,
    );
  });

  it.runIf(state.journal)("gives an inner run's spending to its own tenant", async () => {
    await rig.run({ id: 'batch', durable: true }, () =>
      run('initech', 'item', { toolCalls: [refundOf('LOST', 5)] }, 'I cannot tell.'),
    );
    for (const from of [source, [traces]]) {
      const { rows } = await json('spend', ...from, '--tenant', 'initech');
      expect(rows).toMatchObject([{ tenant: 'initech', calls: 3 }]);
      const { runs } = await json('runs', ...from, '--no-tenant');
      expect(runs).toMatchObject([{ id: 'batch', unknownOutcomes: ['refund'] }]);
    }
  });
});

it('creates nothing where there is no state', async () => {
  const folder = mkdtempSync(join(scratch, 'empty-'));
  writeFileSync(join(folder, 'empty.db'), '');
  for (const name of ['empty.db', 'missing.db']) {
    expect(await runCaptured('once', 'list', join(folder, name))).toMatchObject({ exitCode: 2 });
  }
  expect(readdirSync(folder)).toEqual(['empty.db']);
});

it.runIf(redisUrl && postgresUrl)('never prints a password', async () => {
  const [pg, cache] = [postgresUrl, redisUrl].map((url) => new URL(url ?? '').host);
  for (const url of [
    `postgres://nobody:hunter2@${pg}/db`,
    `postgres://nobody@${pg}/db?password=hunter2`,
    `postgres://nobody:hun/ter2@${pg}/db`,
    `redis://nobody:hunter2@${cache}`,
    `postgres://nobody@corp:hunter2@${pg}/db`,
    `postgres:/nobody:hunter2@${pg}/db`,
    `nobody:hunter2@${pg}/db`,
    `"postgres://nobody:hun ter2@${pg}/db"`,
    `postgres://nobody:5/hunter2=@${pg}/db`,
  ]) {
    for (const args of [['once', 'list', url], ['trace', url], [url]]) {
      const { exitCode, stderr } = await runCaptured(...args);
      expect(exitCode).toBe(2);
      expect(stderr).not.toMatch(/hun|ter2/);
    }
  }
});
