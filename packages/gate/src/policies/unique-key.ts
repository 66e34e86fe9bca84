// Keys for a service's `Idempotency-Key` header. Services remember them, so how they are derived
// may never change.

import { sha256 } from '@agentrig/internal/sha256';
import type { DurableCall } from '../gate-hooks.js';
import type { OnceId } from '../store/gate-store.js';
import { normalKey } from './key-spellings.js';

export function uniqueKeyOfOnce({ toolName, tenant, key }: OnceId): string {
  return uuidOf(['once', toolName, tenant, normalKey(key)]);
}

export function uniqueKeyOfCall({ runKey, callKey }: DurableCall): string {
  return uuidOf(['call', runKey, callKey]);
}

/** A UUID of version 8, since some services take nothing else. The hash keeps keys from being forged to collide. */
function uuidOf(parts: readonly (string | undefined)[]): string {
  const hex = sha256(JSON.stringify(parts));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
