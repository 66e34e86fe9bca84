// Every key starts with `<prefix>:gate:v1:`. Braces mark the cluster slot.
//
//   {o5}:once:[tool,tenant,key]         the arguments, and the claim or the result
//   {o5}:open                           the index of running and unknown keys, with their leases
//   {t…}:circuit:[tool,tenant,scope]    the failures of one circuit
//   {t…}:reset:<tool>                   the mark of the last `resetCircuit` for all scopes
//   repeat:[tenant,scope,digest]        the count of one call
//   progress:[tenant,scope]             the mark of the last call that gave something new
//   run:<run key>                       the `once` keys that a durable run depends on

import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import {
  type RedisScriptClient,
  type RunScript,
  scriptRunner,
} from '@agentrig/internal/redis-script';
import { repeatTtlOf, wholeMs } from './durations.js';
import type {
  CircuitId,
  CircuitStore,
  GateStore,
  OnceId,
  OnceRecord,
  OnceStore,
  OpenRecord,
  RepeatId,
  RepeatStore,
} from './gate-store.js';
import { circuitText, hash, onceText, parseOnceText } from './ids.js';
import { withOwnTimeout } from './own-timeout.js';
import * as lua from './redis-scripts.js';

/** `once` records are spread over this many cluster slots, each with its index. Keys depend on it. */
const SHARDS = 16;

/** Options of `redisGateStore`. */
export interface RedisGateStoreOptions {
  /** Starts every key, to keep applications apart. Default: `'agentrig'`. */
  readonly prefix?: string | undefined;
  /** How long to wait for Redis before taking it to be down. Default: 2,000. */
  readonly timeoutMs?: number | undefined;
}

/**
 * A gate's state in Redis 5 or later, shared by every process that uses it. Takes a client or
 * cluster of the `redis` or `ioredis` package, which stays yours to connect and close.
 *
 * A tool can run twice if Redis loses a write. So set `appendonly yes`, `appendfsync always` and
 * `maxmemory-policy noeviction`, and never fail over to a replica that lags. Sentinel and Cluster
 * replicate asynchronously too.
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
  // Each command has its own limit. One for a whole verb would cut a long `listUnknown` short.
  return {
    circuits: withOwnTimeout(redisCircuits(run, versioned)),
    repeats: withOwnTimeout(redisRepeats(run, versioned)),
    once: withOwnTimeout(redisOnce(run, versioned)),
  };
}

function redisCircuits(run: RunScript, prefix: string): CircuitStore {
  function keysOf(id: CircuitId): string[] {
    const { toolName } = id;
    const slot = `${prefix}:{t${hash(toolName).toString(36)}}`;
    return [`${slot}:circuit:${circuitText(id)}`, `${slot}:reset:${toolName}`];
  }

  return {
    async admit(id, { probeMs }) {
      const token = crypto.randomUUID();
      const [state, failures] = await run(lua.ADMIT, keysOf(id), [token, wholeMs(probeMs)]);
      const probe = state === 'probe' ? token : undefined;
      return { admitted: state !== 'open', failures: Number(failures), probe };
    },
    async recordSuccess(id, probe = '') {
      const [closed] = await run(lua.RECORD_SUCCESS, keysOf(id), [probe]);
      return closed !== undefined;
    },
    async recordFailure(id, { token, probe = '' }, { maxFailures, cooldownMs }) {
      const args = [probe, token, maxFailures, wholeMs(cooldownMs)];
      const [failures, opened] = await run(lua.RECORD_FAILURE, keysOf(id), args);
      return { failures: Number(failures), opened: opened !== undefined };
    },
    async releaseProbe(id, probe) {
      await run(lua.RELEASE_PROBE, keysOf(id), [probe]);
    },
    async reset(toolName, owner) {
      const keys = keysOf({ ...owner, toolName });
      await run(owner ? lua.RESET_ONE : lua.RESET_ALL, keys, [crypto.randomUUID()]);
    },
  };
}

function redisRepeats(run: RunScript, prefix: string): RepeatStore {
  const keysOf = ({ tenant, scope, call }: RepeatId): string[] => [
    `${prefix}:repeat:${JSON.stringify([tenant, scope, call])}`,
  ];
  // A history's key has no hash tag, so in a cluster no script can reach its scope's key as well.
  const progressKeysOf = ({ tenant, scope }: RepeatId): string[] => [
    `${prefix}:progress:${JSON.stringify([tenant, scope])}`,
  ];
  return {
    async begin(id, { token, turn, maxRepeats }) {
      const [progress = ''] = await run(lua.READ_PROGRESS, progressKeysOf(id));
      const args = [token, turn, maxRepeats, progress, repeatTtlOf(id)];
      const [refusedTurns] = await run(lua.BEGIN, keysOf(id), args);
      return Number(refusedTurns);
    },
    async end(id, token, digest = '', hasRun = true) {
      const args = [token, digest, Number(hasRun), Number(id.isDurable === true)];
      const [isProgress] = await run(lua.END, keysOf(id), args);
      if (isProgress) await run(lua.NOTE_PROGRESS, progressKeysOf(id), [token, repeatTtlOf(id)]);
    },
  };
}

function redisOnce(run: RunScript, prefix: string): OnceStore {
  const slotOf = (shard: number): string => `${prefix}:{o${shard}}`;
  const runKeysOf = (runKey: string): string[] => [`${prefix}:run:${JSON.stringify(runKey)}`];

  function runOn(id: OnceId, script: string, ...args: (string | number)[]): Promise<string[]> {
    const text = onceText(id);
    const slot = slotOf(hash(text) % SHARDS);
    const keys = [`${slot}:once:${text}`, `${slot}:open`, `${slot}:kept:${text}`];
    return run(script, keys, [text, ...args]);
  }

  async function inspect(id: OnceId): Promise<OnceRecord | undefined> {
    const reply = await runOn(id, lua.INSPECT);
    return reply.length > 0 ? toRecord(reply) : undefined;
  }

  async function unknownIn(shard: number): Promise<(OnceId & OpenRecord)[]> {
    const unknown = [];
    for (const text of await run(lua.LIST_LAPSED, [`${slotOf(shard)}:open`])) {
      const id = parseOnceText(text);
      const record = await inspect(id);
      if (record?.state === 'unknown') unknown.push({ ...id, ...record });
    }
    return unknown;
  }

  return {
    inspect,
    async claim(id, { token, args, runId }, leaseMs) {
      return toRecord(await runOn(id, lua.CLAIM, token, args, wholeMs(leaseMs), noteText(runId)));
    },
    async renew(id, token, leaseMs) {
      await runOn(id, lua.RENEW, token, wholeMs(leaseMs));
    },
    async abandon(id, token, error) {
      await runOn(id, lua.ABANDON, token, noteText(error));
    },
    async release(id, token) {
      return (await runOn(id, lua.RELEASE, token)).length > 0;
    },
    async complete(id, { token, args }, result, ttlMs) {
      return (await runOn(id, lua.COMPLETE, token, args, result ?? '', wholeMs(ttlMs))).length > 0;
    },
    async listUnknown() {
      const shards = Array.from({ length: SHARDS }, (_, shard) => unknownIn(shard));
      return (await Promise.all(shards)).flat();
    },
    // A run's set is in a slot of its own. It is written first and cleared last, so that a process
    // that dies between two scripts leaves no key that is kept for ever.
    async keep(id, runKey) {
      await run(lua.ADD_TO_RUN, runKeysOf(runKey), [onceText(id)]);
      await runOn(id, lua.KEEP, JSON.stringify(runKey));
    },
    async isKept(id, runKey) {
      const [isMember] = await runOn(id, lua.IS_KEPT, JSON.stringify(runKey));
      return Number(isMember) === 1;
    },
    async releaseRun(runKey) {
      for (const text of await run(lua.LIST_OF_RUN, runKeysOf(runKey))) {
        await runOn(parseOnceText(text), lua.STOP_KEEPING, JSON.stringify(runKey));
        await run(lua.REMOVE_FROM_RUN, runKeysOf(runKey), [text]);
      }
    },
  };
}

/** As JSON, since UTF-8 cannot hold a lone surrogate. */
function noteText(note: string | undefined): string {
  return note === undefined ? '' : JSON.stringify(note);
}

function toRecord([state, args = '', third = '', startedAt, runId, error]: string[]): OnceRecord {
  if (state === 'done') return { state, args, result: third || undefined };
  if (state !== 'running' && state !== 'unknown') throw new Error('Redis gave an unexpected reply');
  return {
    state,
    args,
    token: third,
    startedAt: Number(startedAt),
    ...(runId && { runId: JSON.parse(runId) }),
    ...(error && { error: JSON.parse(error) }),
  };
}
