import { join } from 'node:path';
import { packageDirectory, publishedFolders, readManifest } from '../../../scripts/entry-points.js';

/** Every optional peer, with the version that the workspace tests against. */
export function pinnedPeers(): Record<string, string> {
  const peers = publishedFolders()
    .map((folder) => packageDirectory(folder))
    .flatMap((directory) =>
      Object.keys(readManifest(directory).peerDependencies ?? {}).map((name) => [
        name,
        readManifest(join(directory, 'node_modules', name)).version,
      ]),
    );
  return Object.fromEntries(peers);
}
