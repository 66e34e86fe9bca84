import { redisUrl } from './redis-url.js';

/** Vitest's global setup. The returned teardown prints last, where the notice will be read. */
export function setup(): () => void {
  return () => {
    if (redisUrl) return;
    console.warn('Tests that need Redis were skipped. Set AGENTRIG_TEST_REDIS_URL to run them.');
  };
}
