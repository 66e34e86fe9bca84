/** Several times what a stream needs to hand over data that it already has. */
const MICROTASKS = 50;

/** Whether a promise settles without waiting for I/O or a timer. It sets no timer, which tests fake. */
export async function settlesAtOnce(promise: PromiseLike<unknown>): Promise<boolean> {
  let hasSettled = false;
  const mark = (): void => {
    hasSettled = true;
  };
  promise.then(mark, mark);
  for (let count = 0; count < MICROTASKS && !hasSettled; count++) await undefined;
  return hasSettled;
}
