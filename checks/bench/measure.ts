/** One measured number beside its target. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  /** What `value` counts, such as `x JSON.parse` or `MB`. */
  readonly unit: string;
  readonly target?: { readonly atMost: number } | { readonly atLeast: number };
  /** The raw readings behind the value. */
  readonly detail?: string;
}

const ROUNDS = 15;
const BATCH_MS = 20;
const SAMPLES = 2_000;

/**
 * Nanoseconds per call of each contender, awaiting those that return a promise. They take turns
 * and the fastest round counts, since a busy machine can only add time.
 */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  rounds: number = ROUNDS,
): Promise<Record<Name, number>> {
  const lanes = Object.entries<() => unknown>(contenders).map(([name, run]) => ({
    name,
    run,
    calls: 1,
    bestMs: Number.POSITIVE_INFINITY,
  }));
  for (const lane of lanes) {
    // A first call may load or compile something, and would pass for a whole batch.
    await timeBatch(lane.run, 1);
    while ((await timeBatch(lane.run, lane.calls)) < BATCH_MS) lane.calls *= 2;
  }
  for (let round = 0; round < rounds; round++) {
    for (const lane of lanes) {
      lane.bestMs = Math.min(lane.bestMs, await timeBatch(lane.run, lane.calls));
    }
  }
  const times = lanes.map(({ name, bestMs, calls }) => [name, (bestMs * 1e6) / calls]);
  return Object.fromEntries(times);
}

/**
 * The median nanoseconds per call of contenders that wait for a disk. Its speed drifts too fast for
 * batches to be compared, so they alternate call by call.
 */
export async function medianNs<Name extends string>(
  contenders: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const lanes = Object.entries<() => unknown>(contenders).map(([name, run]) => ({
    name,
    run,
    times: new Float64Array(SAMPLES),
  }));
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const { run, times } of lanes) {
      const start = performance.now();
      await run();
      times[sample] = (performance.now() - start) * 1e6;
    }
  }
  const medians = lanes.map(({ name, times }) => [name, times.sort()[SAMPLES / 2]]);
  return Object.fromEntries(medians);
}

async function timeBatch(run: () => unknown, calls: number): Promise<number> {
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    const returned = run();
    if (returned instanceof Promise) await returned;
  }
  return performance.now() - start;
}

/** Prints a suite's figures. A missed target makes the process exit with 1. */
export function report(figures: readonly Figure[]): void {
  for (const { name, value, unit, target, detail } of figures) {
    const verdict = target && judge(value, target);
    if (verdict?.missed) process.exitCode = 1;
    const notes = [verdict?.text, detail].filter(Boolean).join('; ');
    console.log(`  ${name}: ${Number(value.toPrecision(3))} ${unit}${notes && ` (${notes})`}`);
  }
}

function judge(value: number, target: NonNullable<Figure['target']>) {
  const [holds, bound] =
    'atMost' in target
      ? [value <= target.atMost, `at most ${target.atMost}`]
      : [value >= target.atLeast, `at least ${target.atLeast}`];
  return { missed: !holds, text: `${holds ? 'target' : 'MISSED: target'} ${bound}` };
}
