// One contender in a process of its own, which runs its agent whenever the suite asks.
import '@agentrig/internal/testing/network-guard';
import assert from 'node:assert/strict';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { Pool } from 'pg';
import { prose } from '../real-size/prose.js';
import { wireModel } from '../real-size/wire-model.js';
import { CONTENDERS, type ContenderName, type World } from './contenders.js';

/** What the suite asks for. */
export interface Order {
  readonly steps: number;
  /** Stops the run when one step is left, and resumes it on a new rig. */
  readonly resumes?: boolean;
}

/** In milliseconds. With `resumes`, `cpuMs` is that of the first attempt. */
export interface Reading {
  readonly ms: number;
  readonly cpuMs: number;
  readonly resumeCpuMs?: number;
}

const RESULT_CHARACTERS = 1024;
const ANSWER = 'Done.';

const [name, schema] = process.argv.slice(2) as [ContenderName, string];
const pool = new Pool({ connectionString: postgresUrl, options: `-c search_path=${schema}` });
let current: World;
const world: World = {
  fetch: (input, init) => current.fetch(input, init),
  readPage: (args) => current.readPage(args),
};
const setUp = () => CONTENDERS[name](world, pool, schema);
const agent = await setUp();

async function measure(work: () => Promise<unknown>): Promise<Reading> {
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuStart);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

async function carryOut({ steps, resumes }: Order): Promise<Reading> {
  const pages = Array.from({ length: steps }, (_, page) => prose(RESULT_CHARACTERS, page));
  const model = wireModel({ prompt: '', pages, chunks: [ANSWER] });
  let [requests, reads] = [0, 0];
  current = {
    // A refusal ends the attempt at once, where a crash would leave a lease to wait for.
    fetch: async (input, init) =>
      ++requests === steps && resumes
        ? Response.json({ error: { message: 'Refused.' } }, { status: 401 })
        : model(input, init),
    async readPage({ page }) {
      reads++;
      return pages[page - 1];
    },
  };

  const id = crypto.randomUUID();
  const finish = async (run: typeof agent): Promise<void> => {
    assert.equal(await run(id), ANSWER);
    assert.deepEqual([requests, reads], [steps + (resumes ? 2 : 1), steps]);
  };
  if (!resumes) return measure(() => finish(agent));
  const live = await measure(() => assert.rejects(agent(id), /Refused/));
  const heir = await setUp();
  return { ...live, resumeCpuMs: (await measure(() => finish(heir))).cpuMs };
}

process.on('disconnect', () => process.exit());
process.on('message', async (order: Order) => process.send?.(await carryOut(order)));
process.send?.('ready');
