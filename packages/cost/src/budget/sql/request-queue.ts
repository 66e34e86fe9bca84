import type { BudgetReading } from '../budget-store.js';
import type { Decision, Request } from './decide.js';

/**
 * Begins a transaction, and carries out in it what `takeRequests` then gives, which is the same each
 * time. It must fail rather than wait forever.
 */
type CarryOut = (takeRequests: () => readonly Request[]) => Promise<Decision['answers']>;

interface Waiting {
  readonly request: Request;
  resolve(answer: readonly BudgetReading[]): void;
  reject(error: unknown): void;
}

/** Bounds how long a transaction keeps its locks. A request has one row for each of its budgets. */
export const MAX_BATCH_ROWS = 500;

/**
 * Carries out requests in the order of their arrival, one transaction at a time.
 *
 * The order keeps a reserve from overtaking a cost that was settled before it. All that arrive during
 * one transaction share the next, so a budget that every call uses is locked and committed once for
 * hundreds of them, on one connection of the pool.
 */
export class RequestQueue {
  readonly #carryOut: CarryOut;
  #waiting: Waiting[] = [];
  #isRunning = false;
  #lastAnswer: Promise<unknown> = Promise.resolve();

  constructor(carryOut: CarryOut) {
    this.#carryOut = carryOut;
  }

  add(request: Request): Promise<readonly BudgetReading[]> {
    const answer = new Promise<readonly BudgetReading[]>((resolve, reject) => {
      this.#waiting.push({ request, resolve, reject });
    });
    this.#lastAnswer = answer;
    if (!this.#isRunning) void this.#run();
    return answer;
  }

  /** Resolves when every request that was added so far has been answered or has failed. */
  async answered(): Promise<void> {
    await this.#lastAnswer.catch(() => {});
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#waiting.length > 0) {
      let batch: Waiting[] | undefined;
      try {
        // Taken as late as possible, so that a settle and the next reserve often share a commit.
        const answers = await this.#carryOut(() => {
          batch ??= this.#takeBatch();
          return batch.map(({ request }) => request);
        });
        for (const [index, answer] of answers.entries()) batch?.[index]?.resolve(answer);
      } catch (error) {
        // A transaction that begins after it was given up on gets no requests.
        batch ??= [];
        this.#fail([...batch, ...this.#waiting], error);
        break;
      }
    }
    this.#isRunning = false;
  }

  #takeBatch(): Waiting[] {
    let rows = 0;
    const firstLeft = this.#waiting.findIndex(({ request }, index) => {
      rows += request.budgets.length;
      return index > 0 && rows > MAX_BATCH_ROWS;
    });
    return this.#waiting.splice(0, firstLeft < 0 ? this.#waiting.length : firstLeft);
  }

  /**
   * A tracker resends its own costs, but another tracker's reserve could get in first. So each cost
   * also stays here, once, and goes ahead of whatever request comes next.
   */
  #fail(failed: readonly Waiting[], error: unknown): void {
    const costs = new Map<string, Waiting>();
    for (const waiting of failed) {
      const { kind, id, picoUsd } = waiting.request;
      if (kind === 'settle' && picoUsd > 0n && !costs.has(id)) costs.set(id, waiting);
      waiting.reject(error);
    }
    this.#waiting = [...costs.values()];
  }
}
