import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { repositoryRoot } from '../../../scripts/entry-points.js';
import type { Page } from './pages.js';

/** Links within the repository that lead to no file or no heading. Other hosts are not asked. */
export function brokenLinksIn(pages: readonly Page[]): string[] {
  const anchors = new Map(pages.map((page) => [page.path, anchorsOf(page)]));

  function isBroken(link: string, from: string): boolean {
    const [file, anchor] = link.split('#').map(decodeURIComponent);
    // A package's README is read on npm, away from every other file.
    if (file && /^packages\/[^/]+\/README\.md$/.test(from)) return true;
    const target = file ? join(dirname(from), file) : from;
    if (!existsSync(join(repositoryRoot, target))) return true;
    return anchor !== undefined && !anchors.get(target)?.includes(anchor);
  }

  return pages.flatMap((page) =>
    localLinksOf(page)
      .filter((link) => isBroken(link, page.path))
      .map((link) => `${page.path}: ${link}`),
  );
}

function localLinksOf({ tokens }: Page): string[] {
  return tokens
    .filter((token) => token.type === 'link' || token.type === 'image')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));
}

function anchorsOf({ tokens }: Page): string[] {
  const slugger = new GithubSlugger();
  return tokens.filter((token) => token.type === 'heading').map(({ text }) => slugger.slug(text));
}
