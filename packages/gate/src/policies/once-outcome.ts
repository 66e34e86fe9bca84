import { readProperty } from '@agentrig/internal/unknown-values';

/** What you found out about an unresolved call. */
export type OnceOutcome =
  | {
      /** The call took effect, so the tool does not run again for this key. */
      readonly happened: true;
      /** What later calls with this key are given. It is stored as JSON. */
      readonly result?: unknown;
    }
  | {
      /** The call had no effect, so the key is freed and the tool may run again. */
      readonly happened: false;
    };

export function isOnceOutcome(value: unknown): value is OnceOutcome {
  return typeof readProperty(value, 'happened') === 'boolean';
}
