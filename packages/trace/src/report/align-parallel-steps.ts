import { canonicalJson } from '@agentrig/internal/json-text';
import { END_SEQ } from '../format.js';
import { groupBy } from '../group-by.js';
import { hash } from '../hash.js';
import { comparedFields } from './compared-fields.js';
import type { TreeRow } from './span-tree.js';

interface Step {
  readonly row: TreeRow;
  readonly children: readonly Step[];
  /** Equal for steps with the same fields. */
  readonly own: number;
  /** Equal for steps that also contain the same steps. */
  readonly whole: number;
}

type Pair = readonly [model: Step | undefined, step: Step];

/** From the best evidence that two steps are counterparts to none at all. */
const LIKENESSES: readonly ((step: Step) => unknown)[] = [
  ({ whole }) => whole,
  ({ own }) => own,
  ({ row }) => row.record.name,
  () => true,
];

/** Puts the rows that ran in parallel into the order that their counterparts have in `model`. */
export function alignParallelSteps(rows: readonly TreeRow[], model: readonly TreeRow[]): TreeRow[] {
  const aligned: TreeRow[] = [];
  const stack = pairSiblings(stepsOf(model), stepsOf(rows)).reverse();
  for (let pair = stack.pop(); pair; pair = stack.pop()) {
    const [counterpart, { row, children }] = pair;
    aligned.push(row);
    for (const inner of pairSiblings(counterpart?.children ?? [], children).reverse()) {
      stack.push(inner);
    }
  }
  return aligned;
}

/** Builds the tree from its last row to its first, so that a span's children are ready for it. */
function stepsOf(rows: readonly TreeRow[]): Step[] {
  const levels: Step[][] = [];
  for (const row of [...rows].reverse()) {
    const children = levels.splice(row.depth + 1)[0]?.reverse() ?? [];
    const own = hash(canonicalJson(Object.fromEntries(comparedFields(row))));
    const whole = hash(`${own} ${children.map((child) => child.whole).sort()}`);
    const siblings = levels[row.depth] ?? [];
    siblings.push({ row, children, own, whole });
    levels[row.depth] = siblings;
  }
  return levels[0]?.reverse() ?? [];
}

/** Steps change places only within a stretch that was parallel in one trace or the other. */
function pairSiblings(model: readonly Step[], steps: readonly Step[]): Pair[] {
  const [inModel, inSteps] = [overlaps(model), overlaps(steps)];
  const starts = [...steps.keys()].filter((index) => !inModel[index] && !inSteps[index]);
  return starts.flatMap((start, index) =>
    pairUp(model.slice(start, starts[index + 1]), steps.slice(start, starts[index + 1])),
  );
}

/** For each sibling, whether it began before the earlier ones were over. */
function overlaps(siblings: readonly Step[]): boolean[] {
  let busyUntil = -Infinity;
  let isParallel = false;
  return siblings.map(({ row: { record } }) => {
    // The events that follow parallel calls, such as their costs, come in the order of finishing.
    isParallel = record.seq < busyUntil || (isParallel && record.type === 'event');
    busyUntil = Math.max(busyUntil, Number(record[END_SEQ] ?? record.seq));
    return isParallel;
  });
}

function pairUp(model: readonly Step[], steps: readonly Step[]): Pair[] {
  const partners = new Map<Step, Step>();
  const unpaired = new Set(steps);
  for (const likeness of LIKENESSES) {
    const candidates = groupBy([...unpaired].reverse(), likeness);
    for (const wanted of model) {
      const partner = !partners.has(wanted) && candidates.get(likeness(wanted))?.pop();
      if (!partner) continue;
      partners.set(wanted, partner);
      unpaired.delete(partner);
    }
  }
  const paired = model.flatMap((wanted): Pair[] => {
    const partner = partners.get(wanted);
    return partner ? [[wanted, partner]] : [];
  });
  return [...paired, ...Array.from(unpaired, (step): Pair => [undefined, step])];
}
