import { invalidArgument, mustBe } from './arguments.js';
import { answerWithin, DEFAULT_STORE_TIMEOUT_MS } from './store-timeout.js';
import { MAX_TIMER_MS } from './timers.js';
import { readProperty } from './unknown-values.js';

/** A client, pool, cluster or sentinel of the `redis` package, or an `ioredis` client or cluster. */
export type RedisScriptClient =
  | {
      eval(script: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
      evalSha: unknown;
    }
  | {
      eval(script: string, keyCount: number, ...keysThenArguments: string[]): Promise<unknown>;
      evalsha: unknown;
    };

/** Runs a Lua script that returns a flat list, or nothing. Every item comes back as text. */
export type RunScript = (
  script: string,
  keys: readonly string[],
  args?: readonly (string | number)[],
) => Promise<string[]>;

/** Lua that sets `now` to Redis's own time in milliseconds, so that no client's clock matters. */
export const LUA_NOW = `local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)`;

/**
 * Makes a runner that rejects when Redis has not answered within `timeoutMs`.
 *
 * Giving up does not withdraw the command: both clients queue commands while offline, and ioredis
 * resends unanswered ones. So every script must be safe to run late, and to run twice.
 *
 * Scripts go whole, by EVAL. With EVALSHA, a script that a restarted Redis has forgotten would be
 * sent again behind later commands, and an undo could overtake what it undoes.
 */
export function scriptRunner(
  client: RedisScriptClient,
  timeoutMs = DEFAULT_STORE_TIMEOUT_MS,
): RunScript {
  if (typeof readProperty(client, 'eval') !== 'function') {
    throw mustBe('client', 'a client of the redis or ioredis package', client);
  }
  // It looks like ioredis, but takes other arguments and parses stored text as JSON.
  if (typeof readProperty(client, 'createScript') === 'function') {
    throw invalidArgument(
      "The REST client of @upstash/redis is not supported. Connect to the database's rediss:// URL with the redis or ioredis package.",
    );
  }
  if (!(typeof timeoutMs === 'number' && timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS)) {
    throw mustBe('timeoutMs', `a number above 0 and at most ${MAX_TIMER_MS}`, timeoutMs);
  }
  return async (script, keys, args = []) => {
    const texts = args.map(String);
    const sent =
      'evalSha' in client
        ? client.eval(script, { keys: [...keys], arguments: texts })
        : client.eval(script, keys.length, ...keys, ...texts);
    const reply = await answerWithin(timeoutMs, sent, 'Redis');
    return Array.isArray(reply) ? reply.map(String) : [];
  };
}
