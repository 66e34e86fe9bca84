import type { Stored } from '../encoding/stored.js';
import type { Comparison, Difference } from './differences.js';

const MAX_CANDIDATES = 50;
const MAX_COUNTED_DIFFERENCES = 50;
const SHOWN_LENGTH = 160;
const SHOWN_BEFORE_DIFFERENCE = 40;

/** Of several parallel calls, the most similar is the one that was meant. This is where it first differs. */
export function nearestDifference(
  candidates: readonly Stored[],
  actual: Stored,
  comparison: Comparison,
): Difference | undefined {
  const [nearest] = candidates
    .slice(0, MAX_CANDIDATES)
    .map((input) => take(comparison.differences(input, actual), MAX_COUNTED_DIFFERENCES))
    .sort((a, b) => a.length - b.length);
  return nearest?.[0];
}

/** Both sides as short texts, cut around the place where they part. */
export function showDifference(difference: Difference): Record<'recorded' | 'actual', string> {
  const [recorded, actual] = [textOf(difference.recorded), textOf(difference.actual)];
  let common = 0;
  while (common < recorded.length && recorded[common] === actual[common]) common++;
  const from = common < SHOWN_LENGTH / 2 ? 0 : common - SHOWN_BEFORE_DIFFERENCE;
  return { recorded: show(recorded, from), actual: show(actual, from) };
}

export function showValue(stored: Stored): string {
  return show(textOf(stored), 0);
}

function textOf(stored: Stored | undefined): string {
  return JSON.stringify(stored) ?? 'nothing';
}

function show(text: string, from: number): string {
  const end = from + SHOWN_LENGTH;
  return `${from > 0 ? '…' : ''}${text.slice(from, end)}${end < text.length ? '…' : ''}`;
}

function take<Item>(items: Iterable<Item>, limit: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === limit) break;
  return taken;
}
