// npm accepts provenance only from the repository that a manifest names, so a release names its own.
import { execFileSync } from 'node:child_process';

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
if (!GITHUB_REPOSITORY) throw new Error('Releases are published by the Release workflow only.');

const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
const setUrl = ['npm', 'pkg', 'set', 'repository.type=git', `repository.url=${url}`];
execFileSync('pnpm', ['--filter', '@agentrig/*', 'exec', ...setUrl], { stdio: 'inherit' });
