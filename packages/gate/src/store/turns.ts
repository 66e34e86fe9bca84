import { MAX_TIMER_MS } from '@agentrig/internal/timers';

/** Registered, so that the ESM and CommonJS builds agree on it. */
const TURNS = /* @__PURE__ */ Symbol.for('agentrig.turns.v1');

/**
 * Sends a store only a few requests at a time, in the order of their arrival.
 *
 * A burst of calls would otherwise queue in the connection pool, ahead of the budgets' queries and
 * the application's own, and time out there although the database is healthy. Here a request's time
 * runs out only if the store answers nobody.
 */
export class Turns {
  /** Each function starts a request. */
  readonly #waiting = new Set<() => void>();
  #free: number;
  #answeredAt = 0;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  /** Like `answerWithin`, except that a request that times out before its turn is never sent. */
  async take<Value>(
    timeoutMs: number,
    request: () => Value | PromiseLike<Value>,
    onLateAnswer?: () => void,
  ): Promise<Value> {
    const askedAt = performance.now();
    const msLeft = () => Math.max(askedAt, this.#answeredAt) + timeoutMs - performance.now();
    const timedOut = () => new Error(`The store did not answer within ${timeoutMs} ms`);
    if (this.#free > 0) this.#free--;
    else if (!(await this.#waitForTurn(msLeft))) throw timedOut();

    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const value = await new Promise<Value>((resolve, reject) => {
        const answer = Promise.resolve(request());
        answer.then(resolve, reject);
        timer = after(msLeft(), () => {
          reject(timedOut());
          if (onLateAnswer) answer.then(onLateAnswer, onLateAnswer);
        });
      });
      this.#answeredAt = performance.now();
      return value;
    } finally {
      clearTimeout(timer);
      const [startNext] = this.#waiting;
      if (startNext) startNext();
      else this.#free++;
    }
  }

  /** Gives `false` if no time is left first. Each answer to another request adds time. */
  #waitForTurn(msLeft: () => number): Promise<boolean> {
    return new Promise((resolve) => {
      const stopWaiting = (hasTurn = true): void => {
        clearTimeout(timer);
        this.#waiting.delete(stopWaiting);
        resolve(hasTurn);
      };
      const check = (): void => {
        if (msLeft() > 0) timer = after(msLeft(), check);
        else stopWaiting(false);
      };
      let timer = after(msLeft(), check);
      this.#waiting.add(stopWaiting);
    });
  }
}

function after(ms: number, action: () => void): ReturnType<typeof setTimeout> | undefined {
  return ms > MAX_TIMER_MS ? undefined : setTimeout(action, Math.max(ms, 1));
}

/** The mark is not enumerable, so a copy of the part with other verbs does not inherit it. */
export function withTurns(part: object, turns: Turns): void {
  Object.defineProperty(part, TURNS, { value: turns });
}

export function turnsOf(part: object): Turns | undefined {
  return Object.getOwnPropertyDescriptor(part, TURNS)?.value;
}
