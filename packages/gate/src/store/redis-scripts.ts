// The Lua scripts of the Redis store. Each is one atomic verb, and is safe to run late or twice.

import { LUA_NOW } from '@agentrig/internal/redis-script';
import { CLOSED_TTL_MS, DAY_MS, OPEN_TTL_MS } from './durations.js';
import { REMEMBERED_RESULTS, REMEMBERED_TOKENS } from './repeat-history.js';

// Circuits

// KEYS: the circuit, and the mark of its tool's last reset. A circuit from before that is void.
const READ = `${LUA_NOW}
local reset = redis.call('GET', KEYS[2])
local failures, retryAt, probe, seenReset = unpack(
  redis.call('HMGET', KEYS[1], 'failures', 'retryAt', 'probe', 'reset'))
if failures and reset and reset ~= seenReset then
  redis.call('DEL', KEYS[1])
  failures, retryAt, probe = false, false, false
end
failures = tonumber(failures) or 0`;

// ARGV: a token for the probe, probeMs.
export const ADMIT = `${READ}
if not retryAt then return {'closed', failures} end
redis.call('PEXPIRE', KEYS[1], ${OPEN_TTL_MS})
if probe ~= ARGV[1] then
  if now < tonumber(retryAt) then return {'open', failures} end
  redis.call('HSET', KEYS[1], 'probe', ARGV[1], 'retryAt', now + ARGV[2])
end
return {'probe', failures}`;

// ARGV: probe.
export const RECORD_SUCCESS = `${READ}
if retryAt and probe ~= ARGV[1] then return end
redis.call('DEL', KEYS[1])
if retryAt then return {'closed'} end`;

// ARGV: probe, token, maxFailures, cooldownMs.
export const RECORD_FAILURE = `${READ}
if retryAt then
  if probe ~= ARGV[1] then return {failures} end
elseif redis.call('HSETNX', KEYS[1], 'failure:' .. ARGV[2], 1) == 0 then
  return {failures}
end
failures = failures + 1
redis.call('HSET', KEYS[1], 'failures', failures, 'reset', reset or '')
if not retryAt and failures < tonumber(ARGV[3]) then
  redis.call('PEXPIRE', KEYS[1], ${CLOSED_TTL_MS})
  return {failures}
end
redis.call('HSET', KEYS[1], 'retryAt', now + ARGV[4])
redis.call('HDEL', KEYS[1], 'probe')
redis.call('PEXPIRE', KEYS[1], ${OPEN_TTL_MS})
return {failures, 'opened'}`;

// ARGV: probe.
export const RELEASE_PROBE = `if redis.call('HGET', KEYS[1], 'probe') ~= ARGV[1] then return end
redis.call('HSET', KEYS[1], 'retryAt', 0)
redis.call('HDEL', KEYS[1], 'probe')`;

export const RESET_ONE = `redis.call('DEL', KEYS[1])`;

// ARGV: a token. It outlasts every circuit that it voids.
export const RESET_ALL = `redis.call('SET', KEYS[2], ARGV[1], 'PX', ${OPEN_TTL_MS + DAY_MS})`;

// Repeats, by the rules of `repeat-history.ts`

export const READ_PROGRESS = `return {redis.call('GET', KEYS[1]) or ''}`;

// ARGV: token, ttlMs.
export const NOTE_PROGRESS = `redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])`;

const CLEAR_COUNTS = `redis.call('HDEL', KEYS[1], 'count', 'refusedTurns', 'lastRefusedTurn')`;

// ARGV: token, turn, maxRepeats, the scope's progress or '', ttlMs.
export const BEGIN = `if redis.call('HEXISTS', KEYS[1], 'call:' .. ARGV[1]) == 1 then return {0} end
local seen, own, counted = unpack(
  redis.call('HMGET', KEYS[1], 'seenProgress', 'ownProgress', 'counted'))
for _, token in ipairs(cjson.decode(counted or '[]')) do
  if token == ARGV[1] then return {0} end
end
if ARGV[4] ~= '' and ARGV[4] ~= seen then
  if ARGV[4] ~= own then ${CLEAR_COUNTS} end
  redis.call('HSET', KEYS[1], 'seenProgress', ARGV[4])
end
local count, running, refused, lastTurn = unpack(
  redis.call('HMGET', KEYS[1], 'count', 'running', 'refusedTurns', 'lastRefusedTurn'))
if (count or 0) + (running or 0) < tonumber(ARGV[3]) then
  redis.call('HSET', KEYS[1], 'call:' .. ARGV[1], 1, 'running', (running or 0) + 1)
  redis.call('PEXPIRE', KEYS[1], ARGV[5])
  return {0}
end
if lastTurn == ARGV[2] then return {refused} end
redis.call('HSET', KEYS[1], 'lastRefusedTurn', ARGV[2])
return {redis.call('HINCRBY', KEYS[1], 'refusedTurns', 1)}`;

// ARGV: token, the result's digest or '', hasRun and isDurable as 1 or 0. Sent twice, it gives the
// same answer.
export const END = `local digest, earlier, own = unpack(
  redis.call('HMGET', KEYS[1], 'digest', 'earlier', 'ownProgress'))
if own == ARGV[1] then return {'progress'} end
if redis.call('HDEL', KEYS[1], 'call:' .. ARGV[1]) == 0 then return end
redis.call('HINCRBY', KEYS[1], 'running', -1)
if ARGV[2] == '' then return end
if ARGV[4] == '1' then
  local counted = cjson.decode(redis.call('HGET', KEYS[1], 'counted') or '[]')
  table.insert(counted, ARGV[1])
  if #counted > ${REMEMBERED_TOKENS} then table.remove(counted, 1) end
  redis.call('HSET', KEYS[1], 'counted', cjson.encode(counted))
end
local isNew = digest ~= ARGV[2] and ARGV[3] == '1'
if digest and digest ~= ARGV[2] then
  local known = cjson.decode(earlier or '[]')
  for _, other in ipairs(known) do isNew = isNew and other ~= ARGV[2] end
  table.insert(known, digest)
  if #known > ${REMEMBERED_RESULTS} then table.remove(known, 1) end
  redis.call('HSET', KEYS[1], 'earlier', cjson.encode(known))
  ${CLEAR_COUNTS}
end
redis.call('HSET', KEYS[1], 'digest', ARGV[2])
redis.call('HINCRBY', KEYS[1], 'count', 1)
if not isNew then return end
redis.call('HSET', KEYS[1], 'ownProgress', ARGV[1])
return {'progress'}`;

// Once

// KEYS: the record, its shard's index of open records, scored by the end of their lease, and the set
// of the runs that keep it. ARGV starts with the record's id, and the claim's token or the run's key.
const REPLY = `local token, args, startedAt, result, runId, failure = unpack(
  redis.call('HMGET', KEYS[1], 'token', 'args', 'startedAt', 'result', 'runId', 'error'))
if result then return {'done', args, result} end
if not token then return end
local leaseEnd = tonumber(redis.call('ZSCORE', KEYS[2], ARGV[1])) or 0
return {now < leaseEnd and 'running' or 'unknown', args, token, startedAt, runId or '', failure or ''}`;

const HOLDS = `redis.call('HGET', KEYS[1], 'token') == ARGV[2]`;

export const INSPECT = `${LUA_NOW}
${REPLY}`;

// Then: args, leaseMs, the run's id or ''. The same claim sent again finds its own token, and is told
// that it holds.
export const CLAIM = `${LUA_NOW}
if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'token', ARGV[2], 'args', ARGV[3], 'startedAt', now, 'runId', ARGV[5])
  redis.call('ZADD', KEYS[2], now + ARGV[4], ARGV[1])
end
${REPLY}`;

// Then: leaseMs. A score of 0 marks an abandoned claim, which no late renewal revives.
export const RENEW = `${LUA_NOW}
if ${HOLDS} and redis.call('ZSCORE', KEYS[2], ARGV[1]) ~= '0' then
  redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
end`;

// Then: the error or ''.
export const ABANDON = `if not (${HOLDS}) then return end
redis.call('ZADD', KEYS[2], 0, ARGV[1])
if ARGV[3] ~= '' then redis.call('HSET', KEYS[1], 'error', ARGV[3]) end`;

export const RELEASE = `if not (${HOLDS}) then return end
redis.call('DEL', KEYS[1])
redis.call('ZREM', KEYS[2], ARGV[1])
return {'released'}`;

// A result that is kept has its expiry in a field, until the last run lets go of it.
const SUSPEND_EXPIRY = `local ttl = redis.call('PTTL', KEYS[1])
if ttl >= 0 then
  redis.call('HSET', KEYS[1], 'expiresAt', string.format('%.0f', now + ttl))
  redis.call('PERSIST', KEYS[1])
end`;

// Then: args, the result or '', ttlMs. The first write is one that a full Redis refuses whole.
export const COMPLETE = `${LUA_NOW}
if redis.call('EXISTS', KEYS[1]) == 1 and not (${HOLDS}) then return end
redis.call('HSET', KEYS[1], 'args', ARGV[3], 'result', ARGV[4])
redis.call('HDEL', KEYS[1], 'token', 'runId', 'error')
redis.call('PEXPIRE', KEYS[1], ARGV[5])
if redis.call('EXISTS', KEYS[3]) == 1 then ${SUSPEND_EXPIRY} end
redis.call('ZREM', KEYS[2], ARGV[1])
return {'completed'}`;

export const KEEP = `${LUA_NOW}
redis.call('SADD', KEYS[3], ARGV[2])
${SUSPEND_EXPIRY}`;

export const IS_KEPT = `return {redis.call('SISMEMBER', KEYS[3], ARGV[2])}`;

export const STOP_KEEPING = `redis.call('SREM', KEYS[3], ARGV[2])
local expiresAt = redis.call('HGET', KEYS[1], 'expiresAt')
if not expiresAt or redis.call('EXISTS', KEYS[3]) == 1 then return end
redis.call('HDEL', KEYS[1], 'expiresAt')
redis.call('PEXPIREAT', KEYS[1], expiresAt)`;

// KEYS: the set of the ids that a run keeps. ARGV: one of them.
export const ADD_TO_RUN = `redis.call('SADD', KEYS[1], ARGV[1])`;
export const REMOVE_FROM_RUN = `redis.call('SREM', KEYS[1], ARGV[1])`;
export const LIST_OF_RUN = `return redis.call('SMEMBERS', KEYS[1])`;

export const LIST_LAPSED = `${LUA_NOW}
return redis.call('ZRANGEBYSCORE', KEYS[1], 0, now)`;
