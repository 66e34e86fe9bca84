// Installs the library outside the checkout in each documented way, and uses it.
// The install from git takes the last commit, not the work tree.
// It also installs beside several older frameworks, and compiles the type tests on each.
import { pathToFileURL } from 'node:url';
import { bundledName, repositoryRoot } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { installBesideOlder } from './install-beside-older.js';
import { installWithNpm } from './install-with-npm.js';
import { installWithPnpm } from './install-with-pnpm.js';
import { misplacedFiles } from './misplaced-files.js';
import { packAll } from './pack.js';

const tarballs = packAll();
verdict(
  'each tarball has its licence and README, and nothing stray',
  [...tarballs].flatMap(([folder, tarball]) => misplacedFiles(folder, tarball)),
);

installBesideOlder([...tarballs.values()]);
installWithPnpm(tarballs);
installWithNpm({
  title: 'tarballs',
  packages: [...tarballs.values()],
  specifierOf: (entry) => entry.specifier,
});
installWithNpm({
  title: 'git',
  packages: [`git+${pathToFileURL(repositoryRoot)}`],
  specifierOf: (entry) => `agentrig/${bundledName(entry)}`.replace(/\/index$/, ''),
});
