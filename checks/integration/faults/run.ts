// Usage: pnpm --dir checks faults [--rig-only] [--grep PATTERN] [STACK…]
// Prints the tables of docs/fault-matrix.md, and fails unless agentrig handles every cell.
// The pattern chooses rows, by their name or by the title of their table.
import '@agentrig/internal/testing/network-guard';
import { parseArgs } from 'node:util';
import type { Fault } from './fault.js';
import { chooseStacks } from './load-stack.js';
import { argumentFaults } from './rows/argument-faults.js';
import { effectFaults } from './rows/effect-faults.js';
import { endpointFaults } from './rows/endpoint-faults.js';
import { historyFaults } from './rows/history-faults.js';
import { outputFaults } from './rows/output-faults.js';
import { providerFaults } from './rows/provider-faults.js';
import { replyFaults } from './rows/reply-faults.js';
import { reservationFaults } from './rows/reservation-faults.js';
import { runFaults } from './rows/run-faults.js';
import { toolFaults } from './rows/tool-faults.js';
import { usageFaults } from './rows/usage-faults.js';
import { runCell, type Verdict } from './run-cell.js';
import { STACKS, type StackName } from './stack.js';

interface Table {
  readonly title: string;
  readonly faults: readonly Fault[];
  /** Whether each stack also runs without agentrig. */
  readonly isCompared?: boolean;
}

const TABLES: readonly Table[] = [
  {
    title: 'Everyday faults',
    faults: [...providerFaults, ...outputFaults, ...toolFaults, ...runFaults],
    isCompared: true,
  },
  { title: 'Replies that are not answers', faults: [...replyFaults, ...argumentFaults] },
  { title: 'Histories that a provider rejects', faults: historyFaults },
  { title: 'Repeated effects and loops', faults: effectFaults },
  { title: 'Usage and bills', faults: [...usageFaults, ...endpointFaults] },
  { title: 'Reservations', faults: reservationFaults },
];

/** A cell has no verdict if its stack cannot meet the fault. */
type Column = (Verdict | undefined)[];

const { values, positionals } = parseArgs({
  options: { 'rig-only': { type: 'boolean' }, grep: { type: 'string', default: '' } },
  allowPositionals: true,
});
const stacks = chooseStacks(positionals);
const wanted = new RegExp(values.grep, 'i');

const rigged: Column[] = [];
for (const table of TABLES) {
  const faults = table.faults.filter(({ name }) => wanted.test(name) || wanted.test(table.title));
  if (faults.length > 0) rigged.push(...(await runTable({ ...table, faults })));
}
console.log(`In all, with agentrig: ${score(rigged)}.`);

const failures = rigged.flat().filter((verdict) => verdict && !verdict.handled);
for (const failure of failures) console.error(failure);
// On their defaults, some stacks are still backing off from a server that is gone.
process.exit(failures.length > 0 || rigged.length === 0 ? 1 : 0);

async function runTable({ title, faults, isCompared }: Table): Promise<Column[]> {
  const column = (stack: StackName, withRig: boolean): Promise<Column> =>
    Promise.all(faults.map((fault) => runCell(stack, fault, withRig)));
  // A stack at a time, so that the load cannot pass for a stall.
  const rigged: Column[] = [];
  for (const stack of stacks) rigged.push(await column(stack, true));
  const compared = isCompared && !values['rig-only'] ? stacks : [];
  const plain = await Promise.all(compared.map((stack) => column(stack, false)));

  console.log(`## ${title}\n`);
  printRow(['Fault', ...stacks.map((stack) => STACKS[stack].title)]);
  printRow(['---', ...stacks.map(() => '---')]);
  faults.forEach(({ name }, row) => {
    const cells = rigged.map((verdicts, stack) => [plain[stack]?.[row], verdicts[row]]);
    printRow([name, ...cells.map((cell) => cell.flatMap(describe).join(' → '))]);
  });
  if (plain.length > 0) console.log(`\nOn their defaults: ${score(plain)}.`);
  console.log(`\nWith agentrig: ${score(rigged)}.\n`);
  return rigged;
}

function describe(verdict: Verdict | undefined): string[] {
  if (!verdict) return [];
  return [verdict.handled ? 'ok' : `**${verdict.because}**`];
}

function score(columns: Column[]): string {
  const cells = columns.flat().filter((verdict) => verdict !== undefined);
  return `${cells.filter(({ handled }) => handled).length} of ${cells.length} cells`;
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
