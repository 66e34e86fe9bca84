import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listen } from '@agentrig/internal/testing/serve';
import { onTestFinished } from 'vitest';

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always', '--save', ''];

interface OwnRedis {
  readonly url: string;
  /** A temporary folder that lasts as long as the test. */
  readonly folder: string;
  kill(): Promise<void>;
  start(): Promise<void>;
}

export async function freePort(): Promise<string> {
  const server = await listen(() => {});
  await server.close();
  return new URL(server.url).port;
}

/** A durable Redis for one test, on a free loopback port, which the test may kill and restart. */
export async function startRedis(...settings: string[]): Promise<OwnRedis> {
  const folder = await mkdtemp(join(tmpdir(), 'agentrig-redis-'));
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--dir', folder, ...DURABLE, ...settings];
  let server: ChildProcess | undefined;

  function start(): Promise<void> {
    return new Promise((resolve, reject) => {
      let log = '';
      server = spawn('redis-server', args).on('error', reject);
      server.on('exit', () => reject(new Error(`Redis ended:\n${log}`)));
      server.stdout?.on('data', (chunk) => {
        log += chunk;
        if (log.includes('Ready to accept connections')) resolve();
      });
    });
  }

  async function kill(): Promise<void> {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  }

  onTestFinished(async () => {
    await kill();
    await rm(folder, { recursive: true });
  });
  await start();
  return { url: `redis://127.0.0.1:${port}`, folder, kill, start };
}
