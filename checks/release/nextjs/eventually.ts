import { setTimeout as sleep } from 'node:timers/promises';

/** Only a hang should reach this. */
export const PATIENCE_MS = 60_000;

/** Gives the first truthy value of `read`. */
export async function eventually<Value>(
  subject: string,
  read: () => Value | Promise<Value>,
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting until ${subject}.`);
}
