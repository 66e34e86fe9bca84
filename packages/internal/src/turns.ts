import { startStoreTimer, storeTimeoutError } from './store-timeout.js';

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
  #answers = 0;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  /** Like `answerWithin`, except that a request that times out before its turn is never sent. */
  take<Value>(
    timeoutMs: number,
    request: () => Value | PromiseLike<Value>,
    onLateAnswer?: () => void,
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      let answer: Promise<Value> | undefined;
      let answersBeforeStart: number | undefined;
      let hasEnded = false;
      const end = (): void => {
        if (hasEnded) return;
        hasEnded = true;
        stopTimer();
        if (answer) this.#passTurn();
        else this.#waiting.delete(start);
      };
      const start = (): void => {
        answersBeforeStart = this.#answers;
        answer = (async () => request())();
        answer.then(resolve, reject);
        answer.then(() => void this.#answers++).then(end, end);
      };
      const giveUp = (): void => {
        reject(storeTimeoutError(timeoutMs));
        if (onLateAnswer) answer?.then(onLateAnswer, onLateAnswer);
        end();
      };
      const stopTimer = startStoreTimer(
        timeoutMs,
        giveUp,
        () => answersBeforeStart ?? this.#answers,
      );

      if (this.#free === 0) return void this.#waiting.add(start);
      this.#free--;
      start();
    });
  }

  #passTurn(): void {
    const [start] = this.#waiting;
    if (!start) return void this.#free++;
    this.#waiting.delete(start);
    start();
  }
}
