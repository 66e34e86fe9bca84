import { LUA_NOW, type RunScript } from '@agentrig/internal/redis-script';
import { hash } from '../../digest.js';
import type { CircuitId, CircuitStore } from '../gate-store.js';
import { wholeMs } from './whole-ms.js';

const DAY_MS = 86_400_000;
/** An open circuit that nobody calls for this long is forgotten, whatever its cooldown. */
const OPEN_TTL_MS = 30 * DAY_MS;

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
const ADMIT = `${READ}
if not retryAt then return {'closed', failures} end
redis.call('PEXPIRE', KEYS[1], ${OPEN_TTL_MS})
if probe ~= ARGV[1] then
  if now < tonumber(retryAt) then return {'open', failures} end
  redis.call('HSET', KEYS[1], 'probe', ARGV[1], 'retryAt', now + ARGV[2])
end
return {'probe', failures}`;

// ARGV: probe.
const RECORD_SUCCESS = `${READ}
if retryAt and probe ~= ARGV[1] then return end
redis.call('DEL', KEYS[1])
if retryAt then return {'closed'} end`;

// ARGV: probe, token, maxFailures, cooldownMs.
const RECORD_FAILURE = `${READ}
if retryAt then
  if probe ~= ARGV[1] then return {failures} end
elseif redis.call('HSETNX', KEYS[1], 'failure:' .. ARGV[2], 1) == 0 then
  return {failures}
end
failures = failures + 1
redis.call('HSET', KEYS[1], 'failures', failures, 'reset', reset or '')
if not retryAt and failures < tonumber(ARGV[3]) then
  redis.call('PEXPIRE', KEYS[1], ${DAY_MS})
  return {failures}
end
redis.call('HSET', KEYS[1], 'retryAt', now + ARGV[4])
redis.call('HDEL', KEYS[1], 'probe')
redis.call('PEXPIRE', KEYS[1], ${OPEN_TTL_MS})
return {failures, 'opened'}`;

// ARGV: probe.
const RELEASE_PROBE = `if redis.call('HGET', KEYS[1], 'probe') ~= ARGV[1] then return end
redis.call('HSET', KEYS[1], 'retryAt', 0)
redis.call('HDEL', KEYS[1], 'probe')`;

const RESET_ONE = `redis.call('DEL', KEYS[1])`;

// ARGV: a token. It outlasts every circuit that it voids.
const RESET_ALL = `redis.call('SET', KEYS[2], ARGV[1], 'PX', ${OPEN_TTL_MS + DAY_MS})`;

export function redisCircuits(run: RunScript, prefix: string): CircuitStore {
  function keysOf({ toolName, tenant, scope }: CircuitId): string[] {
    const id = JSON.stringify([toolName, tenant, scope]);
    const slot = `${prefix}:{t${hash(toolName).toString(36)}}`;
    return [`${slot}:circuit:${id}`, `${slot}:reset:${toolName}`];
  }

  return {
    async admit(id, { probeMs }) {
      const token = crypto.randomUUID();
      const [state, failures] = await run(ADMIT, keysOf(id), [token, wholeMs(probeMs)]);
      const probe = state === 'probe' ? token : undefined;
      return { admitted: state !== 'open', failures: Number(failures), probe };
    },
    async recordSuccess(id, probe = '') {
      const [closed] = await run(RECORD_SUCCESS, keysOf(id), [probe]);
      return closed !== undefined;
    },
    async recordFailure(id, { token, probe = '' }, { maxFailures, cooldownMs }) {
      const args = [probe, token, maxFailures, wholeMs(cooldownMs)];
      const [failures, opened] = await run(RECORD_FAILURE, keysOf(id), args);
      return { failures: Number(failures), opened: opened !== undefined };
    },
    async releaseProbe(id, probe) {
      await run(RELEASE_PROBE, keysOf(id), [probe]);
    },
    async reset(toolName, owner) {
      const keys = keysOf({ ...owner, toolName });
      await run(owner ? RESET_ONE : RESET_ALL, keys, [crypto.randomUUID()]);
    },
  };
}
