import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TraceLine } from '@agentrig/trace';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../chromium.js';
import { approvedRun, generateRuns, reportOf } from '../../report/samples.js';
import { type Figure, report } from '../measure.js';

const RUNS = 2000;
const ROUNDS = 3;
const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));

/** Copies of one recorded run, each with a ticket of 10 kB that no other has. */
async function recordedRuns(): Promise<TraceLine[]> {
  const text = JSON.stringify(await approvedRun(`ticket-42: ${'It never came. '.repeat(700)}`));
  return Array.from({ length: RUNS }, (_, index): TraceLine[] =>
    JSON.parse(text.replaceAll('ticket-42', `ticket-${index}`)),
  ).flat();
}

/** Until the whole file has been read and drawn. The fastest round counts. */
async function opening(browser: Browser, name: string, html: string): Promise<Figure> {
  const path = join(folder, 'report.html');
  writeFileSync(path, html);
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(pathToFileURL(path).href);
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
    times.push(performance.now() - start);
    await page.getByText('2,000 runs').waitFor();
    await page.close();
  }
  const detail = `${(html.length / 1e6).toFixed(1)} MB`;
  return { name, value: Math.min(...times) / 1000, unit: 's', target: { atMost: 2 }, detail };
}

const browser = await launchChromium();
try {
  const plain = reportOf(generateRuns(RUNS).flatMap(({ lines }) => lines));
  report([await opening(browser, 'opening 2,000 runs', plain)]);
  const withContent = reportOf(await recordedRuns(), { content: true });
  report([await opening(browser, 'opening 2,000 resumed runs with content', withContent)]);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
