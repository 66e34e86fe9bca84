// How the commands lay out figures, values and tables.

import { printable } from '@agentrig/internal/printable';

/** A longer cell pushes the rest of its own row to the right, and not that of every row. */
const MAX_COLUMN_WIDTH = 60;
const WHOLE = new Intl.NumberFormat('en-US');
const DOLLARS = new Intl.NumberFormat('en-US', {
  minimumFractionDigits: 4,
  maximumFractionDigits: 4,
});
const DECIMAL = new Intl.NumberFormat('en-US', { useGrouping: false, maximumFractionDigits: 12 });
/** Where a spreadsheet may see a formula begin. Some locales split cells at semicolons. */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export function count(value: number): string {
  return WHOLE.format(value);
}

export function plural(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** With the same number of digits in every row. */
export function dollars(amount: number): string {
  return amount > 0 && amount < 0.00005 ? '<$0.0001' : `$${DOLLARS.format(amount)}`;
}

/** Gives JSON a form for the values that a journal or a recording keeps and JSON would lose. */
export function jsonValue(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint' || value instanceof RegExp) return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  return value instanceof Error ? { name: value.name, message: value.message } : (value ?? null);
}

export function oneLine(value: unknown): string {
  return JSON.stringify(value, jsonValue);
}

/** For a hint that will be pasted into a shell. */
export function shellWord(text: string): string {
  return /^[\w.:@/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** By default, names to the left and figures to the right. */
export function table(
  rows: readonly (readonly string[])[],
  isFigure = (column: number): boolean => column > 0,
): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]?.map((_, column) =>
    Math.min(
      MAX_COLUMN_WIDTH,
      cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
    ),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell[isFigure(column) ? 'padStart' : 'padEnd'](widths?.[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** One line of CSV. Text that a spreadsheet would run gets an apostrophe in front. */
export function csvLine(cells: readonly (string | number | undefined)[]): string {
  return cells
    .map((cell = '') => {
      if (typeof cell === 'number') return DECIMAL.format(cell);
      const text = printable(cell).replace(FORMULA_START, "$1'");
      return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    })
    .join(',');
}
