interface Pending {
  readonly at: number;
  readonly callback: () => void;
}

/** Runs `work` with the timers, the clock and `Math.random` replaced, so a seed fixes the outcome. */
export async function onVirtualTime<Value>(
  seed: number,
  work: () => Promise<Value>,
): Promise<Value> {
  const real = { setTimeout, clearTimeout, random: Math.random, dateNow: Date.now };
  const timers = new Set<Pending>();
  let clock = 0;
  Object.assign(globalThis, {
    setTimeout(callback: () => void, ms = 0): Pending {
      const timer = { at: clock + ms, callback };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer: Pending) => timers.delete(timer),
  });
  performance.now = () => clock;
  Date.now = () => clock;
  Math.random = seededRandom(seed);
  try {
    const result = work();
    for (;;) {
      await new Promise(setImmediate);
      if (timers.size === 0) return await result;
      const next = [...timers].reduce((first, timer) => (timer.at < first.at ? timer : first));
      timers.delete(next);
      clock = next.at;
      next.callback();
    }
  } finally {
    Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout });
    Reflect.deleteProperty(performance, 'now');
    Date.now = real.dateNow;
    Math.random = real.random;
  }
}

/** The Park–Miller generator. */
function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
