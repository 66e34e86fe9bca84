import { readProperty } from '@agentrig/internal/unknown-values';

/** What you found out about an unresolved call. `result` is what later calls will be given. */
export type OnceOutcome =
  { readonly happened: true; readonly result?: unknown } | { readonly happened: false };

export function isOnceOutcome(value: unknown): value is OnceOutcome {
  return typeof readProperty(value, 'happened') === 'boolean';
}
