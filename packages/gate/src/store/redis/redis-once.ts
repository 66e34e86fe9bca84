import { LUA_NOW, type RunScript } from '@agentrig/internal/redis-script';
import { hash } from '../../digest.js';
import type { OnceId, OnceRecord, OnceStore, OpenRecord } from '../gate-store.js';
import { onceText, parseOnceText } from '../ids.js';
import { wholeMs } from './whole-ms.js';

/** Records are spread over this many cluster slots, each with its index. Part of the key format. */
const SHARDS = 16;

// KEYS: the record, and its shard's index of open records, scored by the end of their lease.
// ARGV starts with the record's id and the claim's token.
const REPLY = `local token, args, startedAt, result = unpack(
  redis.call('HMGET', KEYS[1], 'token', 'args', 'startedAt', 'result'))
if result then return {'done', args, result} end
if not token then return end
local leaseEnd = tonumber(redis.call('ZSCORE', KEYS[2], ARGV[1])) or 0
return {now < leaseEnd and 'running' or 'unknown', args, token, startedAt}`;

const HOLDS = `redis.call('HGET', KEYS[1], 'token') == ARGV[2]`;

const INSPECT = `${LUA_NOW}
${REPLY}`;

// Then: args, leaseMs. The same claim sent again finds its own token, and is told that it holds.
const CLAIM = `${LUA_NOW}
if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'token', ARGV[2], 'args', ARGV[3], 'startedAt', now)
  redis.call('ZADD', KEYS[2], now + ARGV[4], ARGV[1])
end
${REPLY}`;

// Then: leaseMs. A score of 0 marks an abandoned claim, which no late renewal revives.
const RENEW = `${LUA_NOW}
if ${HOLDS} and redis.call('ZSCORE', KEYS[2], ARGV[1]) ~= '0' then
  redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
end`;

const ABANDON = `if ${HOLDS} then redis.call('ZADD', KEYS[2], 0, ARGV[1]) end`;

const RELEASE = `if not (${HOLDS}) then return end
redis.call('DEL', KEYS[1])
redis.call('ZREM', KEYS[2], ARGV[1])
return {'released'}`;

// Then: args, the result or '', ttlMs. The first write is one that a full Redis refuses whole.
const COMPLETE = `if redis.call('EXISTS', KEYS[1]) == 1 and not (${HOLDS}) then return end
redis.call('HSET', KEYS[1], 'args', ARGV[3], 'result', ARGV[4])
redis.call('HDEL', KEYS[1], 'token')
redis.call('PEXPIRE', KEYS[1], ARGV[5])
redis.call('ZREM', KEYS[2], ARGV[1])
return {'completed'}`;

const LIST_LAPSED = `${LUA_NOW}
return redis.call('ZRANGEBYSCORE', KEYS[1], 0, now)`;

export function redisOnce(run: RunScript, prefix: string): OnceStore {
  const slotOf = (shard: number): string => `${prefix}:{o${shard}}`;

  function runOn(id: OnceId, script: string, ...args: (string | number)[]): Promise<string[]> {
    const text = onceText(id);
    const slot = slotOf(hash(text) % SHARDS);
    return run(script, [`${slot}:once:${text}`, `${slot}:open`], [text, ...args]);
  }

  async function inspect(id: OnceId): Promise<OnceRecord | undefined> {
    const reply = await runOn(id, INSPECT);
    return reply.length > 0 ? toRecord(reply) : undefined;
  }

  async function unknownIn(shard: number): Promise<(OnceId & OpenRecord)[]> {
    const unknown = [];
    for (const text of await run(LIST_LAPSED, [`${slotOf(shard)}:open`])) {
      const id = parseOnceText(text);
      const record = await inspect(id);
      if (record?.state === 'unknown') unknown.push({ ...id, ...record });
    }
    return unknown;
  }

  return {
    inspect,
    async claim(id, { token, args }, leaseMs) {
      return toRecord(await runOn(id, CLAIM, token, args, wholeMs(leaseMs)));
    },
    async renew(id, token, leaseMs) {
      await runOn(id, RENEW, token, wholeMs(leaseMs));
    },
    async abandon(id, token) {
      await runOn(id, ABANDON, token);
    },
    async release(id, token) {
      return (await runOn(id, RELEASE, token)).length > 0;
    },
    async complete(id, { token, args }, result, ttlMs) {
      return (await runOn(id, COMPLETE, token, args, result ?? '', wholeMs(ttlMs))).length > 0;
    },
    async listUnknown() {
      const shards = Array.from({ length: SHARDS }, (_, shard) => unknownIn(shard));
      return (await Promise.all(shards)).flat();
    },
  };
}

function toRecord([state, args = '', third = '', startedAt]: string[]): OnceRecord {
  if (state === 'done') return { state, args, result: third || undefined };
  if (state !== 'running' && state !== 'unknown') throw new Error('Redis gave an unexpected reply');
  return { state, args, token: third, startedAt: Number(startedAt) };
}
