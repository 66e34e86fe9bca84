import { hasNode22 } from './node-version.js';
import { pgBouncerUrl, postgresUrl } from './postgres-url.js';
import { redisUrl } from './redis-url.js';

/** Vitest's global setup. The returned teardown prints last, where the notice will be read. */
export function setup(): () => void {
  return () => {
    if (!redisUrl) announce('Redis', 'AGENTRIG_TEST_REDIS_URL');
    if (!postgresUrl) announce('PostgreSQL', 'AGENTRIG_TEST_POSTGRES_URL');
    if (!pgBouncerUrl) announce('PgBouncer', 'AGENTRIG_TEST_PGBOUNCER_URL');
    if (!hasNode22) {
      console.warn(
        'Tests of Mastra and the OpenAI Agents SDK were skipped. They need Node 22 or later.',
      );
    }
  };
}

function announce(server: string, variable: string): void {
  console.warn(`Tests that need ${server} were skipped. Set ${variable} to run them.`);
}
