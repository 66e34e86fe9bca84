import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryRoot } from '../../scripts/entry-points.js';
import { FENCED_BLOCK, type TextFile } from './pages.js';

/** Links within the repository that lead to no file or no heading. Other hosts are not asked. */
export function brokenLinksIn(pages: readonly TextFile[]): string[] {
  const anchors = new Map(pages.map((page) => [page.path, anchorsOf(page)]));
  return pages.flatMap((page) =>
    linksOf(page)
      .filter((link) => {
        const [file, anchor] = link.split('#');
        const target = file ? join(dirname(page.path), file) : page.path;
        if (!existsSync(join(repositoryRoot, target))) return true;
        return anchor !== undefined && !anchors.get(target)?.includes(anchor);
      })
      .map((link) => `${page.path}: ${link}`),
  );
}

function linksOf({ text }: TextFile): string[] {
  const prose = text.replace(FENCED_BLOCK, '').replace(/`[^`\n]*`/g, '');
  return Array.from(prose.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g), ([, link = '']) => link);
}

/** As GitHub makes them. */
function anchorsOf({ text }: TextFile): string[] {
  return Array.from(text.replace(FENCED_BLOCK, '').matchAll(/^#+ (.+)$/gm), ([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
