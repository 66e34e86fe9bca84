import { asyncHooks } from '../node-builtins.js';

interface Frame {
  readonly owner: object;
  readonly spanId: string;
  readonly outer: Frame | undefined;
}

interface Storage {
  getStore(): Frame | undefined;
  run<Result>(frame: Frame, callback: () => Result): Result;
}

// One for all tracers: before Node 24, every AsyncLocalStorage ever used slows every promise.
let storage: Storage | undefined;

export function runInSpan<Result>(owner: object, spanId: string, callback: () => Result): Result {
  if (!storage) {
    const hooks = asyncHooks();
    storage = hooks ? new hooks.AsyncLocalStorage<Frame>() : synchronousStorage();
  }
  const current = storage.getStore();
  // Dropping the frame that this one hides keeps a loop of spans from building an endless chain.
  const outer = current?.owner === owner ? current.outer : current;
  return storage.run({ owner, spanId, outer }, callback);
}

/** The innermost span of this tracer. Other tracers' spans are in other files. */
export function activeSpanId(owner: object): string | undefined {
  let frame = storage?.getStore();
  while (frame && frame.owner !== owner) frame = frame.outer;
  return frame?.spanId;
}

/** For browsers: it forgets the span at the first `await`, and so never names a wrong parent. */
function synchronousStorage(): Storage {
  const frames: Frame[] = [];
  return {
    getStore: () => frames.at(-1),
    run(frame, callback) {
      frames.push(frame);
      try {
        return callback();
      } finally {
        frames.pop();
      }
    },
  };
}
