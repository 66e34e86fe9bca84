import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packageDirectory } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { packAll } from '../install/pack.js';
import { Project } from '../install/project.js';
import { linkFrameworks, unpack } from '../install/unpack.js';

/** A built workspace, today's or a release's. */
export interface Build {
  readonly root: string;
  /** By package folder. */
  readonly tarballs: ReadonlyMap<string, string>;
}

/** Packages that a user has kept at another version than the rest. */
interface Pinned {
  readonly build: Build;
  readonly folders: readonly string[];
}

const PRELOADED = ['tsx', '@agentrig/internal/testing/network-guard'];
const PROGRAM_LIMIT_MS = 300_000;

export function packBuild(root: string): Build {
  return { root, tarballs: packAll(root) };
}

/** A user's project with a build's packages and today's frameworks, laid out as npm would. */
export function install(build: Build, pinned?: Pinned): Project {
  const project = new Project();
  project.write('package.json', JSON.stringify({ type: 'module' }));
  linkFrameworks(project.directory);

  const scope = join(project.directory, 'node_modules/@agentrig');
  for (const folder of build.tarballs.keys()) {
    if (pinned?.folders.includes(folder)) {
      unpackFrom(pinned.build, folder, scope);
      // `all` depends on exact versions, so it gets a copy of its own.
      unpackFrom(build, folder, join(scope, 'all/node_modules/@agentrig'));
    } else {
      unpackFrom(build, folder, scope);
    }
  }
  return project;
}

function unpackFrom({ root, tarballs }: Build, folder: string, scope: string): void {
  const tarball = tarballs.get(folder);
  if (!tarball) throw new Error(`${root} has no package in packages/${folder}.`);
  unpack(tarball, join(scope, folder), packageDirectory(folder, root));
}

/** Runs one of `programs/` in a project, where Node itself resolves its imports, and judges it. */
export function runProgram(
  subject: string,
  project: Project,
  file: string,
  ...args: string[]
): void {
  project.copy(join(import.meta.dirname, 'programs'), '.');
  const preloads = PRELOADED.map((name) => `--import=${import.meta.resolve(name)}`);
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    [...preloads, '--test-reporter=spec', file, ...args],
    { cwd: project.directory, encoding: 'utf8', timeout: PROGRAM_LIMIT_MS },
  );
  const passed = Number(/\bpass (\d+)/.exec(stdout)?.[1] ?? 0);
  const failures = stdout.split('failing tests:').at(-1);
  verdict(
    `${subject} (${passed} passed)`,
    status === 0 && passed > 0 ? [] : [`${failures}${stderr}${error ?? ''}`],
  );
}
