import { BudgetStoreError, type StoreTask } from './budget-store-error.js';

/** Waits for a store. Its failure becomes a `BudgetStoreError`, and an abort passes through. */
export function askStore<Answer>(
  task: StoreTask,
  ask: () => Answer | Promise<Answer>,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort, { once: true });
    new Promise<Answer>((answer) => answer(ask()))
      .then(resolve, (cause) => reject(new BudgetStoreError(task, cause)))
      .finally(() => signal?.removeEventListener('abort', abort));
  });
}
