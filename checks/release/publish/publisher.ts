import assert from 'node:assert/strict';
import { join } from 'node:path';
import { publishedFolders, readManifest, repositoryRoot } from '../../../scripts/entry-points.js';
import { Project } from '../install/project.js';

const COPIED = ['packages', 'scripts', '.changeset/config.json', 'pnpm-workspace.yaml', 'LICENSE'];

/** A copy of the built workspace that can publish only to `registry`. */
export class Publisher {
  readonly #project = new Project();
  readonly #environment: string[];

  constructor(registry: string) {
    const project = this.#project;
    for (const path of COPIED) project.copy(join(repositoryRoot, path), path);
    const { host } = new URL(registry);
    project.write(
      'user.npmrc',
      `registry=${registry}\n@agentrig:registry=${registry}\n//${host}/:_authToken=unused\n`,
    );
    project.write('pnpm-lock.yaml', '');
    this.#environment = [
      `npm_config_userconfig=${join(project.directory, 'user.npmrc')}`,
      `npm_config_registry=${registry}`,
      'GITHUB_SERVER_URL=https://example.com',
      'GITHUB_REPOSITORY=owner/agentrig',
    ];
    assert.equal(new URL(this.#run('pnpm', 'config', 'get', 'registry')).host, host);
  }

  versions(): Record<string, string> {
    const manifestOf = (folder: string) =>
      readManifest(join(this.#project.directory, 'packages', folder));
    return Object.fromEntries(
      publishedFolders().map((folder) => [folder, manifestOf(folder).version]),
    );
  }

  bump(folder: string): void {
    this.#project.write(
      '.changeset/rehearsal.md',
      `---\n"@agentrig/${folder}": minor\n---\n\nA rehearsal.\n`,
    );
    this.#run('changeset', 'version');
  }

  publish(): void {
    this.#run(process.execPath, 'scripts/name-repository.mjs');
    this.#run('changeset', 'publish', '--no-git-tag');
  }

  #run(...command: string[]): string {
    return this.#project.run('env', ...this.#environment, ...command);
  }
}
