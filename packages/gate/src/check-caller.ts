import { mustBe } from '@agentrig/internal/arguments';
import type { CallOptions } from '@agentrig/tools';

/** Throws if the caller has aborted, or is named by anything but text: 42 and "42" would differ. */
export function checkCaller(caller: CallOptions): void {
  if (typeof caller !== 'object' || caller === null) throw mustBe('options', 'an object', caller);
  const { scope, tenant, signal } = caller;
  if (scope !== undefined && typeof scope !== 'string') throw mustBe('scope', 'a string', scope);
  if (tenant !== undefined && typeof tenant !== 'string')
    throw mustBe('tenant', 'a string', tenant);
  signal?.throwIfAborted();
}
