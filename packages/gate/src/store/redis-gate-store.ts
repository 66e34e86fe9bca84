import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { type RedisScriptClient, scriptRunner } from '@agentrig/internal/redis-script';
import type { GateStore } from './gate-store.js';
import { redisCircuits } from './redis/redis-circuits.js';
import { redisOnce } from './redis/redis-once.js';
import { redisRepeats } from './redis/redis-repeats.js';

/** Options of `redisGateStore`. */
export interface RedisGateStoreOptions {
  /** Starts every key, to keep applications apart. Default: `'agentrig'`. */
  readonly prefix?: string | undefined;
  /** How long to wait for Redis before taking it to be down. Default: 2,000. */
  readonly timeoutMs?: number | undefined;
}

/**
 * A gate's state in Redis, shared by every process that uses it. Takes a client or cluster of the
 * `redis` or `ioredis` package, which stays yours to connect and close.
 *
 * @example
 * const gate = new AgenticGate({ store: redisGateStore(await createClient({ url }).connect()) });
 */
export function redisGateStore(
  client: RedisScriptClient,
  options: RedisGateStoreOptions = {},
): GateStore {
  checkOptionNames('redisGateStore', options, ['prefix', 'timeoutMs']);
  const { prefix = 'agentrig', timeoutMs } = options;
  // Braces would take over the choice of a key's slot in a cluster.
  if (typeof prefix !== 'string' || !/^[^{}]+$/.test(prefix)) {
    throw mustBe('prefix', 'a name without braces', prefix);
  }
  const run = scriptRunner(client, timeoutMs);
  const versioned = `${prefix}:gate:v1`;
  return {
    circuits: redisCircuits(run, versioned),
    repeats: redisRepeats(run, versioned),
    once: redisOnce(run, versioned),
  };
}
