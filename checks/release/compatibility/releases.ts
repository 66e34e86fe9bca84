import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../../scripts/entry-points.js';
import { Project, run } from '../install/project.js';

export interface Release {
  readonly version: string;
  /** The whole id, since a short one can become ambiguous. */
  readonly commit: string;
}

/** Today's build is held to each of these. */
export const RELEASES: readonly Release[] = [
  { version: '0.1.0', commit: 'd3f2ba0baf18eeeb4b8679a77cdd0514617ab33c' },
];

/**
 * Builds a release from git with its own lockfile, and returns the root of its workspace. A commit
 * never changes, so the build is kept for the next run.
 */
export function buildRelease(release: Release): string {
  const root = join(repositoryRoot, '.cache/releases', release.commit);
  const stamp = join(root, '.built');
  requireCommit(release);
  if (existsSync(stamp)) return root;

  console.log(`Building ${release.version} in ${root}`);
  const archive = join(new Project().directory, 'release.tar');
  run(repositoryRoot, 'git', 'archive', '--output', archive, release.commit);
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  run(root, 'tar', '-xf', archive);
  const packages = ['--filter', '@agentrig/*'];
  run(
    root,
    'pnpm',
    'install',
    '--frozen-lockfile',
    '--prefer-offline',
    ...packages,
    '--filter',
    '.',
  );
  run(root, 'pnpm', ...packages, 'run', 'build');
  writeFileSync(stamp, '');
  return root;
}

/** The paths of a release's files, from its root. */
export function filesOf({ commit }: Release): string[] {
  return run(repositoryRoot, 'git', 'ls-tree', '-r', '--name-only', commit).trim().split('\n');
}

function requireCommit({ version, commit }: Release): void {
  try {
    run(repositoryRoot, 'git', 'cat-file', '-e', `${commit}^{commit}`);
  } catch (cause) {
    throw new Error(
      `This clone lacks commit ${commit}, which is release ${version}. If the clone is shallow, ` +
        'run `git fetch --unshallow`. If the history was rewritten, put the new id of that ' +
        'commit in checks/release/compatibility/releases.ts.',
      { cause },
    );
  }
}
