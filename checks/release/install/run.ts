// Usage: pnpm --dir checks installs [older | pnpm | tarballs | git]…
// Installs the library outside the checkout in each documented way, and uses it.
//   older     Beside several older frameworks, where it also compiles the type tests.
//   pnpm      Each package alone, where it can reach only what it declares.
//   tarballs  All packages, with npm.
//   git       From a git URL, which takes the last commit and not the work tree.
import { pathToFileURL } from 'node:url';
import { bundledName, repositoryRoot } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { chosenParts } from '../chosen-parts.js';
import { installBesideOlder } from './install-beside-older.js';
import { installWithNpm } from './install-with-npm.js';
import { installWithPnpm } from './install-with-pnpm.js';
import { misplacedFiles } from './misplaced-files.js';
import { packAll } from './pack.js';

const parts = chosenParts({
  older: () => installBesideOlder([...tarballs.values()]),
  pnpm: () => installWithPnpm(tarballs),
  tarballs: () =>
    installWithNpm({
      title: 'tarballs',
      packages: [...tarballs.values()],
      specifierOf: (entry) => entry.specifier,
    }),
  git: () =>
    installWithNpm({
      title: 'git',
      packages: [`git+${pathToFileURL(repositoryRoot)}`],
      specifierOf: (entry) => `agentrig/${bundledName(entry)}`.replace(/\/index$/, ''),
    }),
});

const tarballs = packAll();
verdict(
  'each tarball has its licence and README, and nothing stray',
  [...tarballs].flatMap(([folder, tarball]) => misplacedFiles(folder, tarball)),
);
for (const part of parts) part();
