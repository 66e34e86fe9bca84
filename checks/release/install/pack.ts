import { join } from 'node:path';
import {
  packageDirectory,
  publishedFolders,
  readManifest,
  repositoryRoot,
} from '../../../scripts/entry-points.js';
import { Project, run } from './project.js';

/** Packs the built packages as a release would. Returns each tarball's path, by package folder. */
export function packAll(root = repositoryRoot): Map<string, string> {
  const { directory } = new Project();
  const folders = publishedFolders(root);
  const filters = folders.flatMap((folder) => ['--filter', `./packages/${folder}`]);
  run(root, 'pnpm', ...filters, 'pack', '--pack-destination', directory);
  return new Map(
    folders.map((folder) => {
      const { version } = readManifest(packageDirectory(folder, root));
      return [folder, join(directory, `agentrig-${folder}-${version}.tgz`)];
    }),
  );
}
