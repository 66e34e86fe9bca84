// Runs a smoke test of every packed package on Bun, Deno and workerd, and SQLite on each driver.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { publishedFolders } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { packAll } from '../install/pack.js';
import { pinnedPeers } from '../install/pinned-peers.js';
import { Project } from '../install/project.js';
import { addSmokeTests } from '../install/smoke-tests.js';

/** Installed here and not in the workspace, to spare every `npm test` their download. */
const RUNTIMES = ['bun@1.5.0', 'deno@2.9.6', 'workerd@1.20261211.1'];

const project = new Project();
project.install(...packAll().values(), ...RUNTIMES);
addSmokeTests(project, publishedFolders());

project.run('node_modules/.bin/bun', 'main.mjs');
verdict('every package on Bun');
project.run('node_modules/.bin/deno', 'run', '--allow-read=.', '--allow-write=.', 'main.mjs');
verdict('every package on Deno');

// Inside a handler, because workerd allows code generation while a module loads.
project.write(
  'handler.mjs',
  `import { smoke } from './smoke.mjs';
  export default { test: () => smoke({ hasFiles: false, generatesCode: false }) };`,
);
buildSync({
  absWorkingDir: project.directory,
  entryPoints: ['handler.mjs'],
  outfile: 'worker.js',
  bundle: true,
  format: 'esm',
});
project.write(
  'worker.capnp',
  `using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (services = [
    (name = "smoke", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "2026-12-01",
      compatibilityFlags = ["nodejs_compat"],
    )),
    (name = "internet", network = (allow = [])),
  ]);`,
);
project.run('node_modules/.bin/workerd', 'test', 'worker.capnp');
verdict('every package on workerd');

project.copy(join(import.meta.dirname, 'pay-once.mjs'), 'pay-once.mjs');
const bun = ['node_modules/.bin/bun'] as const;
const deno = ['node_modules/.bin/deno', 'run', '--allow-read=.', '--allow-write=.'] as const;
checkPaysOnce('a path on Bun', bun);
checkPaysOnce('bun:sqlite', bun, 'bun:sqlite');
checkPaysOnce('a path on Deno', deno);
checkPaysOnce('node:sqlite on Deno', deno, 'node:sqlite');
if (!process.getBuiltinModule('node:sqlite')) {
  assert.throws(
    () => project.run(process.execPath, 'pay-once.mjs', 'none.db'),
    /npm install libsql/,
  );
  project.install(`libsql@${pinnedPeers().libsql}`);
}
checkPaysOnce('a path on Node', [process.execPath]);
checkPaysOnce('a path from CommonJS', [process.execPath], 'commonjs');

function checkPaysOnce(
  title: string,
  runtime: readonly [string, ...string[]],
  ...way: string[]
): void {
  const file = `${crypto.randomUUID()}.db`;
  const outputs = [1, 2].map(() => project.run(...runtime, 'pay-once.mjs', file, ...way).trim());
  verdict(
    `SQLite pays once across a restart: ${title}`,
    outputs.join() === 'paid,repeated' ? [] : outputs,
  );
}
