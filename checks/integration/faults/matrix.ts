// Runs the fault matrix, and prints the tables of docs/fault-matrix.md.
import type { Fault, Variant } from './fault.js';
import { runCell, type Verdict } from './run-cell.js';
import { type Mode, STACKS, type StackName } from './stack.js';
import { TABLES, type Table } from './tables.js';

/** Cells that the loaded version of a framework cannot meet, whatever agentrig does. */
export interface Skip {
  /** The names of the rows. */
  readonly rows: readonly string[];
  readonly stacks: readonly StackName[];
  /** Default: every mode of the row. */
  readonly mode?: Mode;
  readonly because: string;
}

export interface MatrixOptions {
  readonly stacks: readonly StackName[];
  /** Chooses rows, by their name or by the title of their table. */
  readonly grep: string;
  /** Leaves out the comparison with each stack on its defaults and tuned. */
  readonly rigOnly: boolean;
  readonly skips?: readonly Skip[];
}

/** A cell has no verdict if its stack cannot meet the fault. */
type Column = (Verdict | undefined)[];

/** Resolves to whether agentrig handled every cell that was not skipped. */
export async function runMatrix(options: MatrixOptions): Promise<boolean> {
  const { grep, skips = [] } = options;
  const names = new Set(TABLES.flatMap(({ faults }) => faults.map(({ name }) => name)));
  const unknown = skips.flatMap(({ rows }) => rows).find((row) => !names.has(row));
  if (unknown) throw new Error(`There is no row "${unknown}" to skip.`);

  const wanted = new RegExp(grep, 'i');
  const rigged: Column[] = [];
  for (const table of TABLES) {
    const faults = table.faults.filter(({ name }) => wanted.test(name) || wanted.test(table.title));
    if (faults.length > 0) rigged.push(...(await runTable({ ...table, faults }, options)));
  }
  for (const { rows, stacks, mode, because } of skips) {
    console.log(
      `Skipped on ${stacks.join(' and ')}${mode ? ` (${mode})` : ''}, because ${because}:`,
    );
    console.log(`${rows.map((row) => `- ${row}`).join('\n')}\n`);
  }
  console.log(`In all, with agentrig: ${score(rigged)} cells.`);

  const failures = rigged.flat().filter((verdict) => verdict && !verdict.handled);
  for (const failure of failures) console.error(failure);
  return failures.length === 0 && rigged.length > 0;
}

async function runTable(
  { title, faults, isCompared }: Table,
  { stacks, rigOnly, skips = [] }: MatrixOptions,
): Promise<Column[]> {
  const modesLeft = (stack: StackName, { name, mode = 'text' }: Fault): Mode[] => {
    const own = skips.filter(({ stacks, rows }) => stacks.includes(stack) && rows.includes(name));
    return [mode].flat().filter((one) => own.every((skip) => skip.mode && skip.mode !== one));
  };
  const column = (stack: StackName, variant: Variant): Promise<Column> =>
    Promise.all(
      faults.map((fault) => {
        const mode = modesLeft(stack, fault);
        return mode.length > 0 ? runCell(stack, { ...fault, mode }, variant) : undefined;
      }),
    );
  // A stack at a time, so that the load cannot pass for a stall.
  const rigged: Column[] = [];
  for (const stack of stacks) rigged.push(await column(stack, 'rigged'));

  function print(heading: string, columns: Column[]): void {
    console.log(`## ${heading}\n`);
    printRow(['Fault', ...stacks.map((stack) => STACKS[stack].title)]);
    printRow(['---', ...stacks.map(() => '---')]);
    faults.forEach((fault, row) => {
      const cells = stacks.map((stack, index) =>
        modesLeft(stack, fault).length === 0 ? 'skipped' : describe(columns[index]?.[row]),
      );
      printRow([fault.name, ...cells]);
    });
    const each = columns.map((one) => score([one])).join(', ');
    console.log(`\nHandled: ${score(columns)} cells (by stack: ${each}).\n`);
  }
  print(`${title}, with agentrig`, rigged);
  if (!isCompared || rigOnly) return rigged;

  // All at once, so that the cells that never end share one wait.
  const columns = (variant: Variant): Promise<Column[]> =>
    Promise.all(stacks.map((stack) => column(stack, variant)));
  const [tuned, defaults] = await Promise.all([columns('tuned'), columns('defaults')]);
  print(`${title}, tuned`, tuned);
  print(`${title}, on the defaults`, defaults);
  return rigged;
}

function describe(verdict: Verdict | undefined): string {
  if (!verdict) return '';
  return verdict.handled ? 'ok' : `**${verdict.because}**`;
}

function score(columns: Column[]): string {
  const cells = columns.flat().filter((verdict) => verdict !== undefined);
  return `${cells.filter(({ handled }) => handled).length} of ${cells.length}`;
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
