/** The PostgreSQL that tests may write to. Without one, the tests that need it are skipped. */
export const postgresUrl: string | undefined = process.env.AGENTRIG_TEST_POSTGRES_URL || undefined;

/** A PgBouncer in transaction mode, in front of that database. */
export const pgBouncerUrl: string | undefined =
  process.env.AGENTRIG_TEST_PGBOUNCER_URL || undefined;
