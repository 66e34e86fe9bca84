// A queued model call that lands in another live run looks like that run's own. What can show, and
// only afterwards, is the run that it left: one that has called no model, and returns the moment
// that another tenant's call ends. So this warns of a queue, and can refuse nothing.

/** Watches one run, and the runs inside it. */
export interface RunWatch {
  /** Gives the function to call when the model call has ended. */
  beginCall(): () => void;
  /** Ask when the run's callback has returned. */
  hasWaitedForOther(): boolean;
}

/** Looks for the sign of a queue among the runs of one rig. */
export class QueueWatch {
  #latestCall: { readonly tenant: string; began: number; ended: number } | undefined;
  #tick = 0;
  #isTickEnding = false;

  watch(tenant: string): RunWatch {
    const runBegan = this.#now();
    let hasCalled = false;
    return {
      beginCall: () => {
        hasCalled = true;
        const began = this.#now();
        return () => {
          this.#latestCall = { tenant, began, ended: this.#now() };
        };
      },
      hasWaitedForOther: () => {
        const call = this.#latestCall;
        if (hasCalled || !call || call.tenant === tenant) return false;
        // A call that took no tick of its own, as a mock's does, may end in this one by chance.
        return runBegan <= call.began && call.began < call.ended && call.ended === this.#now();
      },
    };
  }

  /** A clock that stands still until no promise can go on, so one reading means one cause. */
  #now(): number {
    if (!this.#isTickEnding) {
      this.#isTickEnding = true;
      const endTick = (): void => {
        this.#tick++;
        this.#isTickEnding = false;
      };
      queueMicrotask(() => globalThis.process?.nextTick?.(endTick));
    }
    return this.#tick;
  }
}
