// Checks that each adapter ships once, in `providers`, and that no package's root loads a framework.
// A second copy in a package that a user has pinned would undo a fix to the first.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildSync, type Metafile } from 'esbuild';
import {
  packageDirectory,
  publishedFolders,
  readManifest,
  repositoryRoot,
} from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';

const FORMATS = [
  { name: 'ESM', extension: '.js', load: (specifier: string) => `export * from '${specifier}';` },
  { name: 'CJS', extension: '.cjs', load: (specifier: string) => `require('${specifier}');` },
];
const ADAPTERS_FOLDER = 'packages/providers/src/adapters';

const peers = Object.keys(readManifest(repositoryRoot).peerDependencies ?? {});
const adapters = readdirSync(join(repositoryRoot, ADAPTERS_FOLDER), { withFileTypes: true })
  .filter((item) => item.isDirectory())
  .map(({ name }) => name);

for (const { name: format, extension, load } of FORMATS) {
  for (const adapter of adapters) {
    const holders = publishedFolders().filter((folder) =>
      builtFilesOf(folder, extension).some((file) => adapterSourcesIn(file, adapter).length > 0),
    );
    verdict(
      `${format}: the ${adapter} adapter is in the build of providers alone`,
      holders.join() === 'providers' ? [] : [`it is in: ${holders.join(', ') || 'none'}`],
    );
  }

  for (const adapter of ['ai-sdk', 'langchain']) {
    const specifier = `@agentrig/all/${adapter}`;
    const files = Object.keys(loadedBy(load(specifier))).filter((file) => file.endsWith(extension));
    const sources = files.flatMap((file) => adapterSourcesIn(file, adapter));
    const repeated = new Set(sources.filter((source, index) => sources.indexOf(source) < index));
    verdict(
      `${format}: ${specifier} loads one copy of its adapter`,
      sources.length === 0 ? ['it loads none'] : [...repeated].map((source) => `${source} twice`),
    );
  }

  verdict(
    `${format}: no root loads a framework`,
    publishedFolders().flatMap((folder) => {
      const { name } = readManifest(packageDirectory(folder));
      const imports = Object.values(loadedBy(load(name))).flatMap(({ imports }) => imports);
      return [...new Set(imports.map(({ path }) => path).filter(isPeer))].map(
        (peer) => `${name} loads ${peer}`,
      );
    }),
  );
}

/** From the repository's root, as are the paths below. */
function builtFilesOf(folder: string, extension: string): string[] {
  const dist = join(packageDirectory(folder), 'dist');
  return readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(extension))
    .map((file) => relative(repositoryRoot, join(dist, file)));
}

/** The build heads each module's code with a comment that holds its path from the package. */
function adapterSourcesIn(builtFile: string, adapter: string): string[] {
  const [directory = ''] = builtFile.split('/dist/');
  const paths = readFileSync(join(repositoryRoot, builtFile), 'utf8').match(
    /(?<=^\/\/ )\S+\.ts$/gm,
  );
  return [...new Set(paths)]
    .map((path) => join(directory, path))
    .filter((path) => path.startsWith(`${ADAPTERS_FOLDER}/${adapter}/`));
}

/** Every file that a program loads, short of the peers, with what each imports. */
function loadedBy(program: string): Metafile['inputs'] {
  return buildSync({
    absWorkingDir: repositoryRoot,
    stdin: { contents: program, resolveDir: import.meta.dirname },
    bundle: true,
    platform: 'node',
    external: peers,
    // Node loads a module even if nothing of it is used.
    ignoreAnnotations: true,
    // Or the repository's `paths` would lead from one built package to the source of the next.
    tsconfigRaw: {},
    metafile: true,
    write: false,
  }).metafile.inputs;
}

function isPeer(specifier: string): boolean {
  return peers.some((peer) => specifier === peer || specifier.startsWith(`${peer}/`));
}
