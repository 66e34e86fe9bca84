// Usage: pnpm --dir checks packed-tests [NODE…]
// Runs the tests on each Node binary, with `@agentrig/*` taken from the packed tarballs.
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageDirectory, readManifest, repositoryRoot } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { packAll } from '../install/pack.js';
import { Project, run } from '../install/project.js';

const modules = join(new Project().directory, 'node_modules');
for (const [folder, tarball] of packAll()) unpack(folder, tarball);

const named = process.argv.slice(2);
for (const node of named.length > 0 ? named : [process.execPath]) {
  const { status } = spawnSync(node, ['node_modules/vitest/vitest.mjs', 'run', '--reporter=dot'], {
    cwd: repositoryRoot,
    env: { ...process.env, AGENTRIG_TEST_PACKED: join(modules, '@agentrig') },
    stdio: 'inherit',
  });
  const version = run('.', node, '--version').trim();
  verdict(`tests of the packed output on Node ${version}`, status === 0 ? [] : ['see above']);
}

/** Other dependencies are linked from the workspace, so that tests and packages share one copy. */
function unpack(folder: string, tarball: string): void {
  const directory = join(modules, '@agentrig', folder);
  mkdirSync(directory, { recursive: true });
  run(directory, 'tar', '-xzf', tarball, '--strip-components=1');

  const { dependencies, peerDependencies } = readManifest(directory);
  for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
    if (name.startsWith('@agentrig/')) continue;
    const link = join(modules, name);
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(realpathSync(join(packageDirectory(folder), 'node_modules', name)), link);
  }
}
