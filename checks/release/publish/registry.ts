import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { listen } from '@agentrig/internal/testing/serve';
import { Project } from '../install/project.js';

/** The last line that runs on Node 20. */
const VERDACCIO = 'verdaccio@6.8.0';
const START_LIMIT_MS = 60_000;

/** Starts an npm registry on loopback that has no uplink, and returns its address. */
export async function startRegistry(): Promise<string> {
  const project = new Project();
  project.install(VERDACCIO);
  project.write(
    'config.yaml',
    JSON.stringify({
      storage: './storage',
      uplinks: {},
      web: { enable: false },
      auth: { htpasswd: { file: './htpasswd' } },
      packages: { '@agentrig/*': { access: '$all', publish: '$all' } },
    }),
  );

  const freePort = await listen(() => {});
  await freePort.close();
  const { url } = freePort;
  const args = ['--config', 'config.yaml', '--listen', new URL(url).host];
  const server = spawn('node_modules/.bin/verdaccio', args, {
    cwd: project.directory,
    stdio: 'ignore',
  });
  server.unref();
  process.prependOnceListener('exit', () => server.kill());

  for (const deadline = Date.now() + START_LIMIT_MS; Date.now() < deadline; await setTimeout(200)) {
    const answer = await fetch(`${url}/-/ping`).catch(() => undefined);
    if (answer?.ok) return url;
  }
  throw new Error('Verdaccio did not start.');
}
