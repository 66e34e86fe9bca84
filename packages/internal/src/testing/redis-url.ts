/** The Redis that tests may write to. Without one, the tests that need it are skipped. */
export const redisUrl: string | undefined = process.env.AGENTRIG_TEST_REDIS_URL || undefined;
