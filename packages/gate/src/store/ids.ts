import type { OnceId } from './gate-store.js';

// Ids are JSON lists, so that no separator inside a tenant or a key can make two of them meet.

export function onceText({ toolName, tenant, key }: OnceId): string {
  return JSON.stringify([toolName, tenant, key]);
}

export function parseOnceText(text: string): OnceId {
  const [toolName, tenant, key]: [string, string | null, string] = JSON.parse(text);
  return { toolName, tenant: tenant ?? undefined, key };
}
