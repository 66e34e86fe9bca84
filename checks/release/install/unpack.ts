import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest, repositoryRoot } from '../../../scripts/entry-points.js';
import { run } from './project.js';

/**
 * Installs a tarball in `directory` with no registry. Its dependencies, other than its siblings,
 * are linked from `builtIn`, the workspace folder that it was packed from.
 */
export function unpack(tarball: string, directory: string, builtIn: string): void {
  mkdirSync(directory, { recursive: true });
  run(directory, 'tar', '-xzf', tarball, '--strip-components=1');
  linkModules(readManifest(directory).dependencies, builtIn, directory);
}

/** Gives the project at `directory` the very copies of the frameworks and SDKs that `checks` has. */
export function linkFrameworks(directory: string): void {
  const checks = join(repositoryRoot, 'checks');
  linkModules(readManifest(checks).devDependencies, checks, directory);
}

function linkModules(dependencies: Record<string, string> = {}, from: string, to: string): void {
  for (const name of Object.keys(dependencies)) {
    if (name.startsWith('@agentrig/')) continue;
    const link = join(to, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(from, 'node_modules', name)), link);
  }
}
