// Usage: pnpm --dir checks compatibility [api | sources | side-by-side | fixtures]…
// Holds today's build to each release. The fixtures need the Redis in AGENTRIG_TEST_REDIS_URL.
//   api           Every released export and member is there, accepts what it did, and gives what it did.
//   sources       The release's examples and the code blocks of its docs compile.
//   side-by-side  Its retry, cost, trace and gate tarballs work beside today's other packages.
//   fixtures      Today's code opens the recordings, Redis keys, price file and paused thread that it writes.
// The programs in programs/ run on every release, so one that needs a newer API must skip itself.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { publishedEntries, repositoryRoot } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { chosenParts } from '../chosen-parts.js';
import { compilerErrors } from '../compiler-errors.js';
import { Project } from '../install/project.js';
import { codeBlocksOf, typeErrorsIn } from '../manual/code-blocks.js';
import { parsePage } from '../manual/pages.js';
import { breakingChanges } from './breaking-changes.js';
import { type Build, install, packBuild, runProgram } from './projects.js';
import { buildRelease, filesOf, RELEASES, type Release } from './releases.js';

type PackedRelease = Release & Build;

const PARTS: Readonly<Record<string, (release: PackedRelease) => void>> = {
  api: checkApi,
  sources: checkSources,
  'side-by-side': checkSideBySide,
  fixtures: checkFixtures,
};

/** The packages that users pin on their own, and that meet newer ones through `/internal`. */
const PIECES = ['retry', 'cost', 'trace', 'gate'];

const parts = chosenParts(PARTS);
const today = packBuild(repositoryRoot);
for (const release of RELEASES) {
  const packed = { ...release, ...packBuild(buildRelease(release)) };
  for (const part of parts) part(packed);
}

function checkApi(release: PackedRelease): void {
  const specifiers = publishedEntries(release.root).map(({ specifier }) => specifier);
  verdict(
    `${release.version}: the API of its ${specifiers.length} entry points is a subset of today's`,
    breakingChanges(specifiers, install(release).directory, install(today).directory),
  );
}

function checkSources(release: PackedRelease): void {
  const files = filesOf(release);
  const blocks = files
    .filter((path) => path.endsWith('.md'))
    .map((path) => parsePage({ path, text: readFileSync(join(release.root, path), 'utf8') }))
    .flatMap(codeBlocksOf);
  verdict(`${release.version}: its ${blocks.length} code blocks compile`, typeErrorsIn(blocks));

  const project = install(today);
  const examples = files.filter((path) => /^examples\/[\w-]+\.ts$/.test(path));
  for (const path of examples) project.copy(join(release.root, path), path);
  const { config } = ts.readConfigFile(join(release.root, 'tsconfig.base.json'), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    { ...config, files: examples },
    ts.sys,
    project.directory,
  );
  const typeRoots = [join(repositoryRoot, 'node_modules/@types')];
  verdict(
    `${release.version}: its ${examples.length} examples compile`,
    compilerErrors(ts.createProgram(fileNames, { ...options, typeRoots }), (path) =>
      relative(project.directory, path),
    ),
  );
}

function checkSideBySide(release: PackedRelease): void {
  // The release alone shows that the scenarios ask for nothing but released behavior.
  runProgram(`${release.version}: alone`, install(release), 'side-by-side.ts');
  for (const folders of [...PIECES.map((piece) => [piece]), PIECES]) {
    runProgram(
      `${release.version}: its ${folders.join(', ')} beside today's other packages`,
      install(today, { build: release, folders }),
      'side-by-side.ts',
    );
  }
}

/**
 * The fixtures are written anew on each run. Committed ones would go stale for reasons that are not
 * agentrig's: Redis keys hold deadlines, and recordings and threads hold the frameworks' own data.
 */
function checkFixtures(release: PackedRelease): void {
  const { directory } = new Project();
  const { version } = release;
  runProgram(`${version}: writes its fixtures`, install(release), 'write-fixtures.ts', directory);
  runProgram(`${version}: its fixtures open today`, install(today), 'open-fixtures.ts', directory);
  runProgram(
    `${version}: meets today's recordings`,
    install(release),
    'reopen-fixtures.ts',
    directory,
  );
}
