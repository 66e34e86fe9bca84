import type { RedisScriptClient } from '@agentrig/internal/redis-script';
import { Redis } from 'ioredis';
import { createClient } from 'redis';

/** Either package's client on its defaults, which queue commands while Redis is away. */
export async function connectRedis(
  kind: string,
  url: string,
): Promise<{ client: RedisScriptClient; close(): void }> {
  if (kind === 'ioredis') {
    const client = new Redis(url).on('error', () => {});
    await client.ping();
    return { client, close: () => client.disconnect() };
  }
  const client = createClient({ url }).on('error', () => {});
  await client.connect();
  return { client, close: () => client.destroy() };
}
