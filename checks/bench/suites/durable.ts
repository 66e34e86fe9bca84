import assert from 'node:assert/strict';
import { join } from 'node:path';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { Pool } from 'pg';
import { Child } from '../child.js';
import type { Order, Reading } from '../durable/contend.js';
import type { ContenderName } from '../durable/contenders.js';
import { type Figure, report } from '../measure.js';

/** For each number of steps: how many runs are timed, and the most time beside the stack's engine. */
const SIZES = [
  { steps: 10, rounds: 21, atMost: 1 },
  { steps: 50, rounds: 5 },
  { steps: 200, rounds: 3, atMost: 0.5 },
];
const LONGEST = 200;
const MAX_MEGABYTES = 1;
const WARM_UP: Order = { steps: 50 };
const RESUME_ROUNDS = 3;
const CONTEND = join(import.meta.dirname, '../durable/contend.ts');
const STACKS = [
  { stack: 'AI SDK', engine: 'DBOS' },
  { stack: 'createAgent', engine: 'PostgresSaver' },
] as const;

const pool = new Pool({ connectionString: postgresUrl });

/** A contender's process, and the schema that holds all that it stores. */
class Lane {
  readonly #schema = `bench_${crypto.randomUUID().slice(0, 8)}`;
  #child: Child<Order, Reading> | undefined;

  async start(name: ContenderName): Promise<void> {
    await pool.query(`CREATE SCHEMA ${this.#schema}`);
    this.#child = new Child(CONTEND, [name, this.#schema]);
    await this.#child.nextMessage();
    await this.run(WARM_UP);
  }

  run(order: Order): Promise<Reading> {
    assert(this.#child, 'The lane has not started.');
    return this.#child.ask(order);
  }

  /** What one run adds to the values of all columns, before compression and without indexes. */
  async megabytesOf(order: Order): Promise<number> {
    const before = await this.#bytes();
    await this.run(order);
    return ((await this.#bytes()) - before) / 1e6;
  }

  async stop(): Promise<void> {
    this.#child?.stop();
    await pool.query(`DROP SCHEMA IF EXISTS ${this.#schema} CASCADE`);
  }

  async #bytes(): Promise<number> {
    const { rows: columns } = await pool.query(
      'SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = $1',
      [this.#schema],
    );
    let bytes = 0;
    for (const { table_name, column_name, data_type } of columns) {
      const value = `"${column_name}"${data_type === 'bytea' ? '' : '::text'}`;
      const { rows } = await pool.query(
        `SELECT sum(octet_length(${value})) AS bytes FROM ${this.#schema}."${table_name}"`,
      );
      bytes += Number(rows[0].bytes);
    }
    return bytes;
  }
}

if (!postgresUrl) console.log('  Skipped. Set AGENTRIG_TEST_POSTGRES_URL to run it.');
else for (const stack of STACKS) await compare(stack);
await pool.end();

async function compare({ stack, engine }: (typeof STACKS)[number]): Promise<void> {
  const [alone, ours, theirs] = [new Lane(), new Lane(), new Lane()];
  try {
    await alone.start(`${stack} alone`);
    await ours.start(`${stack} with agentrig`);
    await theirs.start(`${stack} with ${engine}` as ContenderName);
    for (const { steps, rounds, atMost } of SIZES) {
      const megabytes = await ours.megabytesOf({ steps });
      const theirMegabytes = await theirs.megabytesOf({ steps });
      const [aloneMs = 0, ourMs = 0, theirMs = 0] = await msPerStep(
        [alone, ours, theirs],
        steps,
        rounds,
      );
      report([
        {
          name: `${stack}, ${steps} steps, stored`,
          value: megabytes,
          unit: 'MB',
          ...(steps === LONGEST && { target: { atMost: MAX_MEGABYTES } }),
          detail: `${engine} ${theirMegabytes.toPrecision(3)} MB`,
        },
        {
          name: `${stack}, ${steps} steps, time`,
          value: ourMs / theirMs,
          unit: `x ${engine}`,
          ...(atMost && { target: { atMost } }),
          detail: `${ourMs.toFixed(1)} ms a step against ${theirMs.toFixed(1)}, and ${aloneMs.toFixed(1)} alone`,
        },
      ]);
    }
    report([await resuming(stack, ours)]);
  } finally {
    for (const lane of [alone, ours, theirs]) await lane.stop();
  }
}

/** The lanes take turns, since the disk's speed drifts. */
async function msPerStep(lanes: readonly Lane[], steps: number, rounds: number): Promise<number[]> {
  const times = lanes.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, lane] of lanes.entries()) times[index]?.push((await lane.run({ steps })).ms);
  }
  return times.map((own) => median(own) / steps);
}

async function resuming(stack: string, lane: Lane): Promise<Figure> {
  const readings: Reading[] = [];
  for (let round = 0; round < RESUME_ROUNDS; round++) {
    readings.push(await lane.run({ steps: LONGEST, resumes: true }));
  }
  const liveMs = median(readings.map(({ cpuMs }) => cpuMs));
  const resumeMs = median(readings.map(({ resumeCpuMs = Number.NaN }) => resumeCpuMs));
  return {
    name: `${stack}, resuming at step ${LONGEST - 1}`,
    value: resumeMs / liveMs,
    unit: "x the live run's CPU",
    target: { atMost: 1 },
    detail: `${Math.round(resumeMs)} ms against ${Math.round(liveMs)}`,
  };
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
