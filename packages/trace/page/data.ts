// Reads what `traceHtml` has put in the page. Rows and long texts are parsed when they are shown.

import type { PageBlock, PageData, PageRow, PageRun } from '../src/html/page-data.js';

export const data = read<PageData>('page-data', 0);

export function rowsOf(run: PageRun): PageRow[] {
  return read('run-data', data.runs.indexOf(run));
}

export function textOf({ text }: PageBlock): string {
  return typeof text === 'string' ? text : read('text-data', text);
}

function read<Value>(list: string, index: number): Value {
  const json = document.getElementById(list)?.children[index]?.textContent;
  if (!json) throw new Error('This file is cut off. Write the report again.');
  return JSON.parse(json);
}
