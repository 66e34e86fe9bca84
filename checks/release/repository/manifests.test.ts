import { expect, test } from 'vitest';
import {
  packageDirectory,
  publishedFolders,
  readManifest,
  repositoryRoot,
} from '../../../scripts/entry-points.js';

const manifests = publishedFolders().map((folder) => readManifest(packageDirectory(folder)));
const isOurs = ([name]) => name.startsWith('@agentrig/');

test.each(['dependencies', 'peerDependencies'])(
  'the root package, which an install from git brings, has the %s of all the others',
  (field) => {
    const needed = manifests.flatMap((manifest) => Object.entries(manifest[field] ?? {}));
    const outside = Object.fromEntries(needed.filter((entry) => !isOurs(entry)));
    expect(readManifest(repositoryRoot)[field]).toEqual(outside);
  },
);

test.each(manifests)('$name depends on its siblings by range, unless it is `all`', (manifest) => {
  const range = manifest.name === '@agentrig/all' ? 'workspace:*' : 'workspace:^';
  const siblings = Object.entries(manifest.dependencies ?? {}).filter(isOurs);
  expect(siblings.filter(([, declared]) => declared !== range)).toEqual([]);
});

// Yarn's Plug'n'Play hands a peer down only through packages that name it too.
test.each(manifests)('$name has the peers of the siblings that it depends on', (manifest) => {
  const siblings = manifests.filter(({ name }) => manifest.dependencies?.[name]);
  const peers = Object.assign({}, ...siblings.map((sibling) => sibling.peerDependencies));
  expect(manifest.peerDependencies ?? {}).toMatchObject(peers);
});

// npm refuses an optional peer that is out of range, even when nothing uses it. Only for `*` does it
// skip the comparison, which any other range would fail for a prerelease.
test.each(manifests)("$name's peers are optional and take any version", (manifest) => {
  const unfit = Object.entries(manifest.peerDependencies ?? {}).filter(
    ([name, range]) => !(range === '*' && manifest.peerDependenciesMeta[name]?.optional),
  );
  expect(unfit).toEqual([]);
});
