import { printable } from '@agentrig/internal/printable';
import type { TraceLine, TraceRecord } from './format.js';
import { CallContent } from './html/call-content.js';
import { PAGE_SCRIPT, PAGE_STYLE } from './html/page-bundle.js';
import type { PageData } from './html/page-data.js';
import { pageRuns } from './html/page-runs.js';

/** Options of `traceHtml`. */
export interface TraceHtmlOptions {
  /** The page's heading. Default: `Trace`. */
  readonly title?: string | undefined;
  /**
   * The lines of the same traces, such as a memory sink's `lines`. Each recorded call then shows
   * its messages, arguments and result. Without this, the page holds none of those.
   */
  readonly content?: Iterable<TraceLine> | undefined;
}

/**
 * One self-contained page with a table of runs, spending, failures by cause, and a waterfall for
 * each run. A single run's page opens on that run. It makes no request.
 *
 * @example
 * await writeFile('report.html', traceHtml(await loadTrace('runs/ticket-42.jsonl')));
 */
export function traceHtml(records: Iterable<TraceRecord>, options: TraceHtmlOptions = {}): string {
  const { title = 'Trace' } = options;
  const content = options.content === undefined ? undefined : new CallContent(options.content);
  const runs = pageRuns(records, content);
  const data: PageData = { title, hasContent: !!content, runs: runs.map(({ run }) => run) };
  // The script comes before the bulk of the file, so the overview shows while the rest is read.
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>${PAGE_STYLE}</style>
<body>
<main><noscript>This report needs JavaScript. It makes no request.</noscript></main>
<div id="page-data" hidden>${dataElement(data)}</div>
<script>${PAGE_SCRIPT}</script>
<div id="run-data" hidden>${runs.map(({ rows }) => dataElement(rows)).join('\n')}</div>
<div id="text-data" hidden>${(content?.longTexts ?? []).map(dataElement).join('\n')}</div>
</html>
`;
}

/** Without `<`, nothing in the data can end its element or open a comment. */
function dataElement(value: unknown): string {
  const json = JSON.stringify(value).replaceAll('<', '\\u003c');
  return `<script type="application/json">${json}</script>`;
}

function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
