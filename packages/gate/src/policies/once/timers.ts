import { untilAborted } from '@agentrig/internal/until-aborted';

/** Runs `work` later, unless the process has nothing else to do. Gives a function that cancels. */
export function inBackground(delayMs: number, work: () => void): () => void {
  const timer = setTimeout(work, delayMs);
  // Browsers and edge runtimes give a number.
  timer.unref?.();
  return () => clearTimeout(timer);
}

export function sleep(delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, delayMs);
  });
  return untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
