// Holds the manual to the built packages and to its length. Each `ts` block is type-checked on its own.
import { verdict } from '../../verdict.js';
import { codeBlocksOf, typeErrorsIn } from './code-blocks.js';
import { excessWordsIn } from './length.js';
import { brokenLinksIn } from './links.js';
import { parsePage } from './pages.js';
import { readFiles, type TextFile } from './read-files.js';

const pages = readFiles('*.md').map(parsePage);
const blocks = pages.flatMap(codeBlocksOf);
verdict(`${blocks.length} code blocks type-check`, typeErrorsIn(blocks));
verdict(`links in ${pages.length} pages`, brokenLinksIn(pages));

const manual = readFiles('*.md', ':!.changeset', ':!checks', ':!*/CHANGELOG.md', ':!*_NOTICES.md');
verdict('the guides are short', excessWordsIn(readFiles('docs/guides/*.md'), 10_000));
// What the manual of 0.1.0 had.
verdict('the manual has not grown', excessWordsIn(manual, 32_680));

const thrown = codesIn(
  readFiles('packages/*/src/*.ts', ':!packages/internal/src/testing').filter(
    ({ path }) => !/\.test\b/.test(path),
  ),
);
const explained = codesIn(readFiles('docs/reference/errors.md'));
verdict(`${thrown.length} error codes are explained`, [
  ...thrown.filter((code) => !explained.includes(code)).map((code) => `${code} is missing`),
  ...explained.filter((code) => !thrown.includes(code)).map((code) => `${code} no longer exists`),
]);

function codesIn(files: readonly TextFile[]): string[] {
  return [
    ...new Set(
      files.flatMap(
        ({ text }) => text.match(/(?<=['`])AGENTRIG_(?!TEST_|STATE\b)[A-Z_]+(?=['`])/g) ?? [],
      ),
    ),
  ];
}
