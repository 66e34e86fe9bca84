import { join } from 'node:path';
import type { Project } from './project.js';

/** Writes `smoke.mjs`, whose `smoke(runtime)` tries these packages, and `main.mjs`, which calls it. */
export function addSmokeTests(project: Project, folders: readonly string[]): void {
  project.copy(join(import.meta.dirname, 'smokes'), '.');
  project.write(
    'smoke.mjs',
    `${folders.map((folder) => `import * as ${folder} from './${folder}.mjs';`).join('\n')}
    export async function smoke(runtime) {
      for (const test of [${folders.join(', ')}]) await test.smoke(runtime);
    }`,
  );
  project.write(
    'main.mjs',
    `import { smoke } from './smoke.mjs';
    await smoke({ hasFiles: true, generatesCode: true });`,
  );
}
