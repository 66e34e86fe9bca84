import type { RunScript } from '@agentrig/internal/redis-script';
import { REPEAT_TTL_MS, type RepeatId, type RepeatStore } from '../gate-store.js';

// ARGV: token, turn, maxRepeats.
const BEGIN = `if redis.call('HEXISTS', KEYS[1], 'call:' .. ARGV[1]) == 1 then return {0} end
local count, running, refused, lastTurn = unpack(
  redis.call('HMGET', KEYS[1], 'count', 'running', 'refusedTurns', 'lastRefusedTurn'))
if (count or 0) + (running or 0) < tonumber(ARGV[3]) then
  redis.call('HSET', KEYS[1], 'call:' .. ARGV[1], 1, 'running', (running or 0) + 1)
  redis.call('PEXPIRE', KEYS[1], ${REPEAT_TTL_MS})
  return {0}
end
if lastTurn == ARGV[2] then return {refused} end
redis.call('HSET', KEYS[1], 'lastRefusedTurn', ARGV[2])
return {redis.call('HINCRBY', KEYS[1], 'refusedTurns', 1)}`;

// ARGV: token, the result's digest or ''.
const END = `if redis.call('HDEL', KEYS[1], 'call:' .. ARGV[1]) == 0 then return end
redis.call('HINCRBY', KEYS[1], 'running', -1)
if ARGV[2] == '' then return end
local digest = redis.call('HGET', KEYS[1], 'digest')
if digest and digest ~= ARGV[2] then
  redis.call('HDEL', KEYS[1], 'count', 'refusedTurns', 'lastRefusedTurn')
end
redis.call('HSET', KEYS[1], 'digest', ARGV[2])
redis.call('HINCRBY', KEYS[1], 'count', 1)`;

export function redisRepeats(run: RunScript, prefix: string): RepeatStore {
  const keysOf = ({ tenant, scope, call }: RepeatId): string[] => [
    `${prefix}:repeat:${JSON.stringify([tenant, scope, call])}`,
  ];
  return {
    async begin(id, { token, turn, maxRepeats }) {
      const [refusedTurns] = await run(BEGIN, keysOf(id), [token, turn, maxRepeats]);
      return Number(refusedTurns);
    },
    async end(id, token, digest = '') {
      await run(END, keysOf(id), [token, digest]);
    },
  };
}
