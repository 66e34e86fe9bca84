import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { freePort } from './gate/redis-server.test-support.js';

const run = promisify(execFile);

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

interface OwnPostgres {
  readonly url: string;
  /** A temporary folder that lasts as long as the test. */
  readonly folder: string;
  /** Sends SIGKILL to the server and to each of its processes, and waits until they have ended. */
  kill(): Promise<void>;
  /** Resolves once the server has recovered and takes connections. */
  start(): Promise<void>;
}

/**
 * A durable PostgreSQL for one test, on a free loopback port, which the test may kill and restart.
 * Each setting reads like `max_connections=20`.
 */
export async function startPostgres(...settings: string[]): Promise<OwnPostgres> {
  const folder = await mkdtemp(join(tmpdir(), 'agentrig-postgres-'));
  const port = await freePort();
  const password = crypto.randomUUID();
  const account = await serverAccount();
  const options = { ...account, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', ''];
  let server: ChildProcess | undefined;

  function start(): Promise<void> {
    return new Promise((resolve, reject) => {
      let log = '';
      const chosen = settings.flatMap((setting) => ['-c', setting]);
      server = spawn(program('postgres'), [...args, ...chosen], options).on('error', reject);
      server.on('exit', () => reject(new Error(`PostgreSQL ended:\n${log}`)));
      server.stderr?.on('data', (chunk) => {
        log += chunk;
        if (/ready to accept (read-only )?connections/.test(log)) resolve();
      });
    });
  }

  async function kill(): Promise<void> {
    // A stopped server starts no process and reaps none, so the list of its children stays true.
    if (!server?.kill('SIGSTOP')) return;
    const closed = once(server, 'close');
    for (const child of await childrenOf(server)) process.kill(child, 'SIGKILL');
    server.kill('SIGKILL');
    await closed;
  }

  onTestFinished(async () => {
    // Unlike SIGKILL, an immediate shutdown gives back the server's shared memory.
    if (server?.kill('SIGQUIT')) await once(server, 'close');
    await rm(folder, { recursive: true });
  });
  if (account) await chown(folder, account.uid, account.gid);
  await writeFile(join(folder, 'password'), password);
  const login = ['--username', 'agentrig', '--pwfile', 'password', '--auth', 'password'];
  await run(program('initdb'), ['data', ...login, '--encoding', 'UTF8', '--no-sync'], options);
  await start();
  return { url: `postgres://agentrig:${password}@127.0.0.1:${port}/postgres`, folder, kill, start };
}

/** PostgreSQL refuses to run as root. */
async function serverAccount(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string) => Number((await run('id', [flag, 'postgres'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

function program(name: string): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const paths = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => join(DEBIAN_VERSIONS, version, 'bin', name));
  return paths.find((path) => existsSync(path)) ?? name;
}

/** Each of PostgreSQL's processes leads a group of its own, so no one signal reaches them all. */
async function childrenOf({ pid }: ChildProcess): Promise<number[]> {
  const { stdout } = await run('pgrep', ['-P', `${pid}`]);
  return stdout.trim().split('\n').map(Number);
}
