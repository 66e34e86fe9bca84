// Usage: pnpm --dir checks faults [--rig-only] [STACK…]
// Prints the table of docs/fault-matrix.md, and fails unless agentrig handles every cell.
import '@agentrig/internal/testing/network-guard';
import { parseArgs } from 'node:util';
import { loadStack, STACK_TITLES } from './load-stack.js';
import { outputFaults } from './output-faults.js';
import { providerFaults } from './provider-faults.js';
import { runCell, type Verdict } from './run-cell.js';
import { runFaults } from './run-faults.js';
import type { Stack } from './stack.js';
import { toolFaults } from './tool-faults.js';

const faults = [...providerFaults, ...outputFaults, ...toolFaults, ...runFaults];
const { values, positionals } = parseArgs({
  options: { 'rig-only': { type: 'boolean' } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(STACK_TITLES);
const stacks = await Promise.all(names.map(loadStack));

// A stack at a time, so that the load cannot pass for a stall.
const rigged: Verdict[][] = [];
for (const stack of stacks) rigged.push(await column(stack, true));
const plain = values['rig-only']
  ? []
  : await Promise.all(stacks.map((stack) => column(stack, false)));

printRow(['Fault', ...names.map((name) => STACK_TITLES[name] ?? name)]);
printRow(['---', ...names.map(() => '---')]);
faults.forEach(({ name }, row) => {
  const cells = rigged.map((verdicts, stack) => [plain[stack]?.[row], verdicts[row]]);
  printRow([name, ...cells.map((cell) => cell.flatMap(describe).join(' → '))]);
});
if (plain.length > 0) console.log(`\nOn their defaults: ${score(plain)}.`);
console.log(`With agentrig: ${score(rigged)}.`);

const failures = rigged.flat().filter(({ handled }) => !handled);
for (const failure of failures) console.error(failure);
// On their defaults, some stacks are still backing off from a server that is gone.
process.exit(failures.length > 0 ? 1 : 0);

function column(stack: Stack, withRig: boolean): Promise<Verdict[]> {
  return Promise.all(faults.map((fault) => runCell(stack, fault, withRig)));
}

function describe(verdict: Verdict | undefined): string[] {
  if (!verdict) return [];
  return [verdict.handled ? 'ok' : `**${verdict.because}**`];
}

function score(columns: Verdict[][]): string {
  const cells = columns.flat();
  return `${cells.filter(({ handled }) => handled).length} of ${cells.length} cells`;
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
