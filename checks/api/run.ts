// Usage: pnpm --dir checks api [--update]
// Compares each built package's public API with its committed report, so that no change is unseen.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishedEntries, publishedFolders } from '../../scripts/entry-points.js';
import { verdict } from '../verdict.js';
import { type EntryApi, readPublicApi } from './public-api.js';

const apis = readPublicApi(publishedEntries());

for (const folder of publishedFolders()) {
  const own = apis.filter(({ entry }) => entry.folder === folder);
  const path = join(import.meta.dirname, 'reports', `${folder}.txt`);
  const report = reportOf(own);
  if (process.argv.includes('--update')) writeFileSync(path, report);

  const problems = [
    ...own.flatMap(({ undocumented }) => undocumented.map((name) => `${name} has no JSDoc`)),
    ...Array.from(report.matchAll(/^.*\bany\b.*$/gm), ([line]) => `\`any\` in ${line.trim()}`),
  ];
  if (readFileSync(path, 'utf8') !== report) {
    problems.push('the API has changed: run `pnpm --dir checks api --update` and review the diff');
  }
  verdict(`@agentrig/${folder}: public API`, problems);
}

function reportOf(entries: readonly EntryApi[]): string {
  const lists = entries.map(({ entry, exported }) =>
    [`// ${entry.specifier}`, ...exported].join('\n'),
  );
  const declarations = [...new Set(entries.flatMap((api) => api.declarations))].sort();
  return `${[...lists, '// Declarations', ...declarations].join('\n\n')}\n`;
}
