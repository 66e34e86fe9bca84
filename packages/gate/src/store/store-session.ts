import { answerWithin, storeTimeoutOf } from '@agentrig/internal/store-timeout';
import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { GateStore } from './gate-store.js';

/** Calls one verb of a store. */
export type StoreRequest<Value> = (store: GateStore) => Value | PromiseLike<Value>;

/**
 * Rejects if the store throws, rejects or does not answer within its timeout. A request that has
 * timed out may still take effect, so `onLateAnswer` gives the chance to undo it.
 */
export async function askStore<Value>(
  store: GateStore,
  request: StoreRequest<Value>,
  onLateAnswer?: () => void,
): Promise<Value> {
  return answerWithin(storeTimeoutOf(store), request(store), 'The store', onLateAnswer);
}

/** One call's use of the store. It remembers whether the store has failed during that call. */
export class StoreSession {
  readonly #store: GateStore;
  readonly #onFailure: (error: unknown) => void;
  #hasFailed = false;

  constructor(store: GateStore, onFailure: (error: unknown) => void) {
    this.#store = store;
    this.#onFailure = onFailure;
  }

  /** For `once`, which cannot go on without an answer. The caller reports a failure. */
  ask<Value>(request: StoreRequest<Value>, onLateAnswer?: () => void): Promise<Value> {
    return askStore(this.#store, request, onLateAnswer);
  }

  /**
   * For the breaker and the loop guard, which are skipped while the store is down. Gives
   * `undefined` if there is no answer. After a failure, requests are still sent but not waited
   * for, so that a call pays for one timeout and not for one at every step.
   */
  async tryAsk<Value>(
    request: StoreRequest<Value>,
    onLateAnswer?: () => void,
  ): Promise<Value | undefined> {
    const hadFailed = this.#hasFailed;
    try {
      return await this.ask(hadFailed ? withoutWaiting(request) : request, onLateAnswer);
    } catch (error) {
      if (!hadFailed) this.reportFailure(error);
      return undefined;
    }
  }

  reportFailure(error: unknown): void {
    this.#hasFailed = true;
    this.#onFailure(error);
  }
}

/** An immediate answer still counts, since a store may keep only some of its state in memory. */
function withoutWaiting<Value>(request: StoreRequest<Value>): StoreRequest<Value | undefined> {
  return (store) => {
    const answer = request(store);
    if (!isPromiseLike(answer)) return answer;
    Promise.resolve(answer).catch(() => {});
    return undefined;
  };
}
