import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memorySink, Tracer, type TracerOptions } from '@agentrig/trace';
import { onTestFinished } from 'vitest';

export function scratchFile(name = 'trace.jsonl'): string {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-trace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

export function inMemory(options?: TracerOptions) {
  const sink = memorySink();
  const problems: string[] = [];
  const tracer = new Tracer(sink, { onError: ({ message }) => problems.push(message), ...options });
  return { sink, tracer, problems };
}

export async function drain<Chunk>(stream: AsyncIterable<Chunk>): Promise<Chunk[]> {
  const chunks: Chunk[] = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

export const never = (): Promise<never> => new Promise(() => {});
