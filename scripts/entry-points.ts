import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// tsup bundles its config with what that imports, and keeps only `import.meta.url` true to this file.
export const repositoryRoot: string = join(fileURLToPath(import.meta.url), '../..');

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly repository?: { readonly directory: string };
  readonly exports: Record<string, unknown>;
  readonly dependencies?: Record<string, string>;
  readonly devDependencies?: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
}

/** Something that a user can import. */
export interface Entry {
  /** The package's folder name, such as `gate`. */
  readonly folder: string;
  /** `index` for the package's root, `redis` for its `./redis`. */
  readonly name: string;
  /** Such as `@agentrig/gate/redis`. */
  readonly specifier: string;
  /** From the repository's root. */
  readonly source: string;
}

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
}

export function packageDirectory(folder: string, root = repositoryRoot): string {
  return join(root, 'packages', folder);
}

export function publishedFolders(root = repositoryRoot): string[] {
  return readdirSync(join(root, 'packages'), { withFileTypes: true })
    .filter((item) => item.isDirectory())
    .map((item) => item.name)
    .filter((folder) => !readManifest(packageDirectory(folder, root)).private);
}

export function entryNames(directory: string): string[] {
  return Object.keys(readManifest(directory).exports)
    .filter((subpath) => subpath !== './package.json')
    .map((subpath) => (subpath === '.' ? 'index' : subpath.slice('./'.length)));
}

export function publishedEntries(root = repositoryRoot): Entry[] {
  return publishedFolders(root).flatMap((folder) =>
    entryNames(packageDirectory(folder, root)).map((name) => ({
      folder,
      name,
      specifier: name === 'index' ? `@agentrig/${folder}` : `@agentrig/${folder}/${name}`,
      source: `packages/${folder}/src/${name}.ts`,
    })),
  );
}

/** An entry's file name in the root package, which is what an install from git brings. */
export function bundledName({ folder, name }: Entry): string {
  if (folder === 'all') return name;
  return name === 'index' ? folder : `${folder}/${name}`;
}
