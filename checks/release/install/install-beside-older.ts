// Installs the tarballs with npm into applications that have older frameworks, and uses them there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { publishedEntries, readManifest, repositoryRoot } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { compile, ownErrorsOf } from './compile.js';
import { importEntries } from './import-entries.js';
import { Project } from './project.js';

type Versions = Readonly<Record<string, string>>;

const OLDEST = readManifest(join(repositoryRoot, 'checks/oldest')).dependencies ?? {};
const oldest = (...names: string[]): Versions =>
  Object.fromEntries(Object.entries(OLDEST).filter(([name]) => names.includes(name)));

/** What every supported application has, unless it names another version. */
const COMMON: Versions = {
  ...oldest('@ai-sdk/openai', '@langchain/anthropic', '@langchain/openai', 'zod'),
  '@ai-sdk/provider': '3.0.0',
  'anthropic-for-ai-5': 'npm:@ai-sdk/anthropic@2.0.117',
};

const SUPPORTED: readonly Versions[] = [
  {
    ...oldest('ai', '@langchain/core', 'langchain', '@langchain/langgraph'),
    '@langchain/langgraph-checkpoint': '1.0.0',
  },
  {
    ai: '6.0.347',
    '@langchain/core': '1.1.16',
    // The last that ignores a tool which middleware hands on.
    langchain: '1.2.12',
    '@langchain/langgraph': '1.1.2',
    '@langchain/langgraph-checkpoint': '1.0.0',
    '@ai-sdk/openai': '3.0.141',
    '@ai-sdk/provider': '3.0.19',
  },
  {
    ai: '7.0.0',
    '@langchain/core': '1.4.0',
    // It runs that tool, but nothing shows that it does.
    langchain: '1.2.30',
    '@langchain/langgraph': '1.4.21',
    '@ai-sdk/openai': '4.0.0',
    '@ai-sdk/provider': '4.0.0',
  },
];

const REFUSED: Versions = { ai: '5.0.299', '@langchain/core': '0.3.30', ...oldest('zod') };

/** The type tests that hold on the newest frameworks must hold on these too. */
const TYPE_TESTS = ['ai-sdk', 'langchain'];

const SPECIFIERS = publishedEntries()
  .filter(({ name }) => /(^|\/)(index|ai-sdk|langchain)$/.test(name))
  .map(({ specifier }) => specifier);

export function installBesideOlder(tarballs: readonly string[]): void {
  installBesidePrereleases(tarballs);

  verdict(
    `${titleOf(REFUSED)}: installs and imports, and each binding says where to move`,
    failureOf(application(REFUSED, tarballs), 'refused.mjs'),
  );

  for (const versions of SUPPORTED) {
    const project = application({ ...COMMON, ...versions }, tarballs);
    verdict(`${titleOf(versions)}: installs, works and compiles`, [
      ...failureOf(project, 'ai-sdk.mjs'),
      ...failureOf(project, 'langchain.mjs'),
      ...typeTestErrors(project),
    ]);
  }
}

/** npm compares versions only, so an empty package stands in for each peer. */
function installBesidePrereleases(tarballs: readonly string[]): void {
  const project = new Project();
  const peers = Object.keys(readManifest(repositoryRoot).peerDependencies ?? {});
  for (const name of peers) {
    project.write(`peers/${name}/package.json`, JSON.stringify({ name, version: '0.0.1-beta.1' }));
  }
  project.install('--install-links', ...peers.map((name) => `./peers/${name}`), ...tarballs);
  verdict(`installs beside an early prerelease of each of its ${peers.length} peers`);
}

function application(dependencies: Versions, tarballs: readonly string[]): Project {
  const project = new Project();
  project.write('package.json', JSON.stringify({ private: true, dependencies }));
  project.install(...tarballs);
  importEntries(project.directory, SPECIFIERS);
  project.copy(join(import.meta.dirname, 'applications'), '.');
  return project;
}

function failureOf(project: Project, program: string): string[] {
  try {
    project.run(process.execPath, program);
    return [];
  } catch (error) {
    return [String(error)];
  }
}

function typeTestErrors({ directory }: Project): string[] {
  const files = TYPE_TESTS.map((folder) => [
    `${folder}.mts`,
    readFileSync(join(repositoryRoot, 'checks/integration', folder, 'types.test-d.ts'), 'utf8'),
  ]);
  const program = compile(directory, Object.fromEntries(files), {
    module: ts.ModuleKind.NodeNext,
    noUncheckedIndexedAccess: true,
    paths: { vitest: [join(repositoryRoot, 'node_modules/vitest/dist/index.d.ts')] },
  });
  return ownErrorsOf(program);
}

function titleOf(versions: Versions): string {
  return ['ai', '@langchain/core', 'langchain']
    .flatMap((name) => (versions[name] ? `${name} ${versions[name]}` : []))
    .join(', ');
}
