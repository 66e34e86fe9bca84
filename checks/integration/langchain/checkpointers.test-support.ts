import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { type BaseCheckpointSaver, MemorySaver } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { afterAll, beforeAll } from 'vitest';

/** The checkpointers that a test file can use, by name. PostgreSQL gets a schema for the file. */
export function checkpointers(): [name: string, checkpointer: BaseCheckpointSaver][] {
  if (!postgresUrl) return [['memory', new MemorySaver()]];
  const schema = `agentrig_${crypto.randomUUID().replaceAll('-', '')}`;
  const postgres = PostgresSaver.fromConnString(postgresUrl, { schema });
  beforeAll(() => postgres.setup());
  afterAll(async () => {
    // biome-ignore lint/complexity/useLiteralKeys: the pool is private.
    await postgres['pool'].query(`DROP SCHEMA ${schema} CASCADE`);
    await postgres.end();
  });
  return [
    ['memory', new MemorySaver()],
    ['PostgreSQL', postgres],
  ];
}
