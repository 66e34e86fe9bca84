import { join } from 'node:path';
import { publishedEntries } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { importEntries } from './import-entries.js';
import { pinnedPeers } from './pinned-peers.js';
import { Project } from './project.js';
import { unnameableTypes } from './unnameable-types.js';

/** Gives each tarball a project of its own, where it can reach only what its manifest declares. */
export function installWithPnpm(tarballs: ReadonlyMap<string, string>): void {
  const workspace = new Project();
  const overrides: Record<string, string> = {};
  for (const [folder, tarball] of tarballs) {
    const name = `@agentrig/${folder}`;
    overrides[name] = `file:${tarball}`;
    const dependencies = { [name]: '*', ...pinnedPeers() };
    workspace.write(`${folder}/package.json`, JSON.stringify({ dependencies }));
  }
  const settings = { packages: [...tarballs.keys()], overrides, hoist: false };
  workspace.write('pnpm-workspace.yaml', JSON.stringify(settings));
  workspace.run('pnpm', 'install', '--prefer-offline');

  for (const folder of tarballs.keys()) {
    const directory = join(workspace.directory, folder);
    const entries = publishedEntries().filter((entry) => entry.folder === folder);
    importEntries(
      directory,
      entries.map(({ specifier }) => specifier),
    );
    verdict(
      `pnpm: @agentrig/${folder} imports alone, and its results can be exported`,
      entries
        .filter(({ name }) => name.split('/')[0] !== 'internal')
        .flatMap((entry) => unnameableTypes(directory, entry)),
    );
  }
}
