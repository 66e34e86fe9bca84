import { startTimer } from '@agentrig/internal/timers';

/** Counts a run's live calls, so that its end can wait for their outcomes. */
export class CallsInFlight {
  #count = 0;
  #onNone: (() => void) | undefined;

  /** Gives the function to call, once, when the call has ended. */
  begin(): () => void {
    this.#count++;
    return () => {
      if (--this.#count === 0) this.#onNone?.();
    };
  }

  /** Resolves when no call is left, or after `limitMs`. */
  async drain(limitMs: number): Promise<void> {
    if (this.#count === 0) return;
    await new Promise<void>((resolve) => {
      const timer = startTimer(resolve, limitMs);
      this.#onNone = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
