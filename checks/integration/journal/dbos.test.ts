import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { Lexer } from 'marked';
import { Client } from 'pg';
import { expect, onTestFinished, test } from 'vitest';

const here = import.meta.dirname;
const root = join(here, '../../..');
const call = (name, orderId = 'A1') => ({ name, arguments: { orderId } });
/** Ten cents on gpt-4o. */
const usage = { inputTokens: 40_000, outputTokens: 0 };

/** What the model says to each workflow, and the request during which the process is killed. */
const WORKFLOWS = {
  refund: {
    reply: (results) => results[0] ?? { toolCalls: [call('refund')] },
    killedAt: 'refund 1',
  },
  email: {
    reply: (results) => (results.length < 2 ? { toolCalls: [call('email')] } : results.join('|')),
    killedAt: 'email 1',
  },
  budget: {
    reply: (results) => ({ toolCalls: [call('lookup', `${results.length}`)], usage }),
    killedAt: 'lookup 3',
  },
  loop: { reply: () => ({ toolCalls: [call('lookup')] }), killedAt: 'model 3' },
  outage: {
    reply: () => ({ status: 503, headers: { 'retry-after-ms': '1' } }),
    killedAt: 'model 1',
  },
};

/** The provider and the shop. It counts their requests, and never answers one of `killedAt`. */
async function startWorld() {
  const counts = Object.fromEntries(Object.keys(WORKFLOWS).map((id) => [id, {}]));
  const held = new Set();
  async function count(id, name) {
    counts[id][name] = (counts[id][name] ?? 0) + 1;
    if (`${name} ${counts[id][name]}` !== WORKFLOWS[id].killedAt) return;
    held.add(id);
    await new Promise(() => {});
  }
  const model = scriptedModel(async ({ body, toolResults }) => {
    const id = body.messages[0].content;
    await count(id, 'model');
    return WORKFLOWS[id].reply(toolResults);
  });
  const { url, close } = await serve(async (request) => {
    const [, area, id, name] = new URL(request.url).pathname.split('/');
    if (area !== 'shop') return model(request);
    await count(id, name);
    return new Response('done');
  });
  onTestFinished(close);
  return { url, counts, held };
}

async function newDatabase() {
  const name = `agentrig_${crypto.randomUUID().slice(0, 8)}`;
  const url = Object.assign(new URL(postgresUrl), { pathname: name }).href;
  const [admin, client] = [new Client(postgresUrl), new Client(url)];
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  onTestFinished(async () => {
    await client.end();
    await admin.query(`DROP DATABASE ${name} WITH (FORCE)`);
    await admin.end();
  });
  await client.connect();
  return { url, client };
}

function saveManualsAgent() {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-dbos-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = Lexer.lex(readFileSync(join(root, 'docs/reference/stores.md'), 'utf8'));
  const { text } = page.find(({ lang, text }) => lang === 'ts' && text.includes('DBOS'));
  writeFileSync(join(folder, 'agent.mts'), text);
  symlinkSync(join(root, 'checks/node_modules'), join(folder, 'node_modules'));
  return join(folder, 'agent.mts');
}

test.skipIf(!postgresUrl)("the manual's DBOS agent keeps its guards through a crash", async () => {
  const [world, database, agent] = [await startWorld(), await newDatabase(), saveManualsAgent()];
  const ids = Object.keys(WORKFLOWS);
  function start(role) {
    const guard = join(root, 'packages/internal/src/testing/network-guard.ts');
    const args = [agent, world.url, role, ...ids];
    const child = fork(join(here, 'dbos-worker.test-support.ts'), args, {
      cwd: here,
      execArgv: ['--import', 'tsx', '--import', guard],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      env: {
        ...process.env,
        TSX_TSCONFIG_PATH: join(root, 'tsconfig.json'),
        DATABASE_URL: database.url,
        OPENAI_BASE_URL: `${world.url}/v1`,
        OPENAI_API_KEY: 'test',
      },
    });
    child.stderr.on('data', (text) => console.error(`${text}`));
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  const first = start('first');
  await expect.poll(() => world.held.size, { timeout: 30_000 }).toBe(ids.length);
  first.kill('SIGKILL');
  await once(first, 'exit');
  // This saves waiting ten seconds for the dead process's leases.
  await database.client.query('UPDATE agentrig_once SET lease_ends_at = 1');
  const [[refund, email, budget, loop, outage]] = await once(start('second'), 'message');

  expect(refund).toMatch(/unknown/);
  expect(email).toMatch(/unknown.*\|done$/);
  expect([budget, loop, outage]).toEqual([
    { name: 'BudgetExceededError', code: 'AGENTRIG_BUDGET_EXCEEDED', retryable: false },
    { name: 'ToolLoopError', code: 'AGENTRIG_TOOL_LOOP', retryable: false },
    { name: 'RetryExhaustedError', code: 'AGENTRIG_RETRY_EXHAUSTED', retryable: false },
  ]);
  // Only a model call or a lookup that was in flight is made again. A later step may send the same email.
  expect(world.counts).toEqual({
    refund: { model: 2, refund: 1 },
    email: { model: 3, email: 2 },
    budget: { model: 5, lookup: 1 + 5 },
    loop: { model: 1 + 6, lookup: 3 },
    outage: { model: 1 + 3 },
  });
});
