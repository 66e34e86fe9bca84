// Installs the library outside the checkout in both documented ways, and uses it.
// The install from git takes the last commit, not the work tree.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  bundledName,
  type Entry,
  publishedEntries,
  repositoryRoot,
} from '../../scripts/entry-points.js';
import { verdict } from '../verdict.js';
import { packAll } from './pack.js';
import { pinnedPeers } from './pinned-peers.js';
import { Project } from './project.js';

const entries = publishedEntries();
const roots = entries.filter(({ name }) => name === 'index');

tryInstall('tarballs', packAll(), (entry) => entry.specifier);
tryInstall('git', [`git+${pathToFileURL(repositoryRoot)}`], (entry) =>
  `agentrig/${bundledName(entry)}`.replace(/\/index$/, ''),
);

function tryInstall(way: string, packages: string[], specifierOf: (entry: Entry) => string): void {
  const project = new Project();
  project.install(...packages);
  checkImports(project, roots.map(specifierOf));
  checkTypes(project, roots.map(specifierOf), { skipLibCheck: false });
  const doctor = project.run(join('node_modules', '.bin', 'agentrig'), 'doctor', '--json');
  assert.equal(JSON.parse(doctor).ok, true);

  // Only now, so that the roots have shown that they need no framework.
  project.install(...pinnedPeers());
  checkImports(project, entries.map(specifierOf));
  checkTypes(project, entries.map(specifierOf), { skipLibCheck: true });
  verdict(`${way}: ${entries.length} entries import as ESM, CJS and types; doctor passes`);
}

function checkImports(project: Project, specifiers: string[]): void {
  project.write(
    'imports.mjs',
    `import assert from 'node:assert/strict';
    import { createRequire } from 'node:module';
    for (const specifier of ${JSON.stringify(specifiers)}) {
      const imported = Object.keys(await import(specifier)).sort();
      assert.notDeepEqual(imported, [], specifier);
      assert.deepEqual(Object.keys(createRequire(import.meta.url)(specifier)).sort(), imported);
    }`,
  );
  project.run(process.execPath, 'imports.mjs');
}

function checkTypes(project: Project, specifiers: string[], options: object): void {
  const source = `${specifiers.map((name, index) => `export * as entry${index} from '${name}';`).join('\n')}
    import { estimateTokens } from '${specifiers[0]}';
    // @ts-expect-error The result is a number, so this fails unless the types were lost.
    export const tokens: string = estimateTokens('text');`;
  const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: [], ...options };
  project.write('types.mts', source);
  project.write('types.cts', source);
  project.write('tsconfig.json', JSON.stringify({ compilerOptions }));
  project.run(join(repositoryRoot, 'node_modules', '.bin', 'tsc'));
}
