import { run } from './project.js';

const EXPECTED =
  /^(package\.json|LICENSE|[A-Z_]+\.md|bin\/agentrig\.js|dist(\/internal)?\/[\w-]+\.(c?js|d\.c?ts))$/;

/** What a package's tarball lacks, and what it should not hold. */
export function misplacedFiles(folder: string, tarball: string): string[] {
  const files = run('.', 'tar', '-tzf', tarball)
    .trim()
    .split('\n')
    .map((path) => path.replace('package/', ''));
  const needed = ['LICENSE', 'README.md', ...(folder === 'cost' ? ['THIRD_PARTY_NOTICES.md'] : [])];
  return [
    ...needed.filter((file) => !files.includes(file)).map((file) => `${folder} lacks ${file}`),
    ...files.filter((file) => !EXPECTED.test(file)).map((file) => `${folder} holds ${file}`),
  ];
}
