// Finds the points of each variant of a stack, and runs trials that stop at them.
import PQueue from 'p-queue';
import { verdict } from '../../verdict.js';
import { loadStack } from '../faults/load-stack.js';
import { STACKS, type StackName } from '../faults/stack.js';
import type { Job } from './agent.js';
import { DATABASE_TITLES, type DatabaseName, type Databases, openState } from './databases.js';
import { inProcess, SHORTEST_LEASE_MS } from './in-process.js';
import { judge } from './judge.js';
import { Processes, type ProcessTrial } from './processes.js';
import { type Report, runTrial } from './trial.js';
import { World } from './world.js';

const GRAPHS: readonly StackName[] = ['state-graph', 'create-agent'];

export interface Variant extends Pick<Job, 'stack' | 'mode'> {
  readonly title: string;
  readonly database: DatabaseName;
  readonly hasCheckpointer: boolean;
}

export interface Survey extends Variant {
  /** Those that an uninterrupted run passes. */
  readonly points: readonly string[];
}

interface SweepOptions {
  readonly wanted: RegExp;
  readonly hasEveryPoint: boolean;
  readonly kills: number;
  readonly seed: number;
}

export function variantsOf(
  stack: StackName,
  modes: readonly Job['mode'][],
  databases: readonly DatabaseName[],
): Variant[] {
  return (GRAPHS.includes(stack) ? [false, true] : [false]).flatMap((hasCheckpointer) =>
    modes.flatMap((mode) =>
      databases.map((database) => {
        const name = `${STACKS[stack].title}${hasCheckpointer ? ' with a checkpointer' : ''}`;
        const title = `${name}, ${mode === 'text' ? 'whole' : 'streamed'}, ${DATABASE_TITLES[database]}`;
        return { title, stack, mode, database, hasCheckpointer };
      }),
    ),
  );
}

export class Sweep {
  readonly options: SweepOptions;
  readonly #databases: Databases;
  /** The trials in this process share these, each under a tenant of its own. */
  readonly #states = new Map<DatabaseName, ReturnType<typeof openState>>();
  /** Enough to keep this process busy while PostgreSQL commits. */
  readonly #queue = new PQueue.default({ concurrency: 6 });
  #processes: Processes | undefined;

  constructor(databases: Databases, options: SweepOptions) {
    this.#databases = databases;
    this.options = options;
  }

  /** Leaves out, and reports, each variant that fails even without a crash. */
  async survey(variants: readonly Variant[]): Promise<Survey[]> {
    const surveys: Survey[] = [];
    for (const variant of variants) {
      const report = await this.inProcess(variant, undefined);
      const problems = judge(report).map(({ message }) => message);
      if (problems.length > 0) verdict(`${variant.title}: uninterrupted`, problems);
      else surveys.push({ ...variant, points: report.points });
    }
    return surveys;
  }

  inProcess(variant: Variant, stopAt: string | undefined, lateKind?: string): Promise<Report> {
    const { database, hasCheckpointer } = variant;
    const state =
      this.#states.get(database) ??
      openState(this.#databases.newTables(database), SHORTEST_LEASE_MS);
    this.#states.set(database, state);
    return this.#queue.add(async () => {
      const stack = await loadStack(variant.stack);
      const world = new World();
      const runner = inProcess({ stack, state, world, hasCheckpointer, lateKind });
      return runTrial({ ...variant, state, world, runner, stopAt });
    });
  }

  /** It has tables of its own, since `recover` takes every run that it finds. */
  inProcesses(
    variant: Variant,
    trial: Pick<ProcessTrial, 'stopAt' | 'signal' | 'resumeVia'>,
  ): Promise<Report> {
    this.#processes ??= new Processes();
    const tables = this.#databases.newTables(variant.database);
    return this.#processes.runTrial({ ...variant, ...trial, tables });
  }

  close(): void {
    this.#processes?.close();
  }
}
