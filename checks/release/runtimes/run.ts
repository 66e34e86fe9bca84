// Runs a smoke test of every packed package on Bun, Deno and workerd.
import { buildSync } from 'esbuild';
import { publishedFolders } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { packAll } from '../install/pack.js';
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
