// A tool that timed out or was aborted may still be running, although its key reads as unknown at
// once. Until it has ended, its process holds a second claim, which says that it is too early to ask
// what happened. That takes no verb of its own, so it works on every store.

import type { OnceId } from '../store/gate-store.js';

const PREFIX = 'agentrig.lingering.v1:';

/** The id of that second claim, for the attempt that holds `id` with `token`. */
export function lingeringId({ toolName, tenant }: OnceId, token: string): OnceId {
  return { toolName, tenant, key: PREFIX + token };
}

export function isLingeringId({ key }: OnceId): boolean {
  return key.startsWith(PREFIX);
}
