// Usage: pnpm --dir checks api [--update]
// Holds each built package's public API to the rules, and to its committed report, so that no
// change is unseen.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { publishedEntries, publishedFolders } from '../../../scripts/entry-points.js';
import { verdict } from '../../verdict.js';
import { readPublicApi } from './public-api.js';
import { reportOf } from './report-of.js';
import { irregularErrors } from './rules/irregular-errors.js';
import { missingDocs } from './rules/missing-docs.js';
import { missingValues } from './rules/missing-values.js';
import { optionsThatRefuseUndefined } from './rules/options-that-refuse-undefined.js';
import { usesOfAny } from './rules/uses-of-any.js';

const RULES = [missingDocs, missingValues, optionsThatRefuseUndefined, irregularErrors, usesOfAny];

const apis = readPublicApi(publishedEntries());

for (const folder of publishedFolders()) {
  const own = apis.filter(({ entry }) => entry.folder === folder);
  const path = join(import.meta.dirname, 'reports', `${folder}.txt`);
  const report = reportOf(own);
  if (process.argv.includes('--update')) writeFileSync(path, report);

  const findings = await Promise.all(own.flatMap((api) => RULES.map((rule) => rule(api))));
  const problems = new Set(findings.flat());
  if (readFileSync(path, 'utf8') !== report) {
    problems.add('the API has changed: run `pnpm --dir checks api --update` and review the diff');
  }
  verdict(`@agentrig/${folder}: public API`, [...problems]);
}
