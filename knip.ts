import type { KnipConfig } from 'knip';
import {
  entryNames,
  packageDirectory,
  publishedFolders,
  readManifest,
  repositoryRoot,
} from './scripts/entry-points.js';

const TESTS = '**/*.test{,-d}.ts';

const packages = publishedFolders().map((folder) => [
  `packages/${folder}`,
  {
    entry: [
      ...entryNames(packageDirectory(folder)).map((name) => `src/${name}.ts`),
      TESTS,
      // The HTML report's script, which is bundled for a browser.
      ...(folder === 'trace' ? ['page/main.ts'] : []),
    ],
    // The code that it inlines from `internal` loads it.
    ignoreDependencies: folder === 'cost' ? ['libsql'] : [],
  },
]);

const root = readManifest(repositoryRoot);

export default {
  // Started by path, or installed outside the workspace.
  ignoreBinaries: ['redis-server', 'verdaccio'],
  workspaces: {
    ...Object.fromEntries(packages),
    '.': {
      ignoreDependencies: [
        // The bundle that an install from git builds needs what the packages need.
        ...Object.keys(root.dependencies ?? {}),
        '@arethetypeswrong/cli',
        'publint',
      ],
    },
    examples: { entry: ['*.ts', 'durable-run/agent.ts'], project: ['**/*.ts', '!nextjs/**'] },
    checks: {
      entry: [
        TESTS,
        'bench/suites/*.ts',
        'oldest/{faults.ts,redirect.mjs}',
        'integration/{corpora/scorers,faults/stacks,faults/tuned}/*.ts',
        'training/estimator/{fit,measure}.ts',
        // Run as processes of their own.
        '**/{dbos-worker,racer,refunder,spender}.test-support.ts',
        'bench/trace/summarize-file.js',
        'bench/durable/contend.ts',
        'bench/real-size/{burst,perform}.ts',
        'release/{install,runtimes}/**/*.mjs',
        'release/compatibility/programs/{side-by-side,write-fixtures,open-fixtures,reopen-fixtures}.ts',
        'integration/trace/endless-writer.ts',
        'integration/crashes/worker.ts',
      ],
      // A code block of the manual imports the first. The second is installed under that name.
      ignoreDependencies: ['re2js', 'anthropic-for-ai-5'],
    },
  },
} satisfies KnipConfig;
