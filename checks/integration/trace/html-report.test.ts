import { loadTrace, memorySink, type TraceRecord, Tracer } from '@agentrig/trace';
import { traceHtml } from '@agentrig/trace/html';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium, NO_CHROMIUM } from '../../chromium.js';

if (!chromiumPath) {
  if (process.env.CI === 'true') throw new Error(NO_CHROMIUM);
  process.stderr.write(`Skipped. ${NO_CHROMIUM}\n`);
}

describe.runIf(chromiumPath)('the HTML report', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(records: TraceRecord[], title?: string) {
    const page = await browser.newPage({ offline: true });
    const trouble: unknown[] = [];
    page.on('request', (request) => trouble.push(request.url()));
    page.on('pageerror', (error) => trouble.push(error));
    page.on('console', (message) => trouble.push(message.text()));
    onTestFinished(() => expect(trouble).toEqual([]));
    await page.setContent(traceHtml(records, { title }));
    return page;
  }

  test('marks trouble, shows costs, filters and gives details', async () => {
    const page = await open(
      await loadTrace(new URL('../../../packages/trace/fixtures/trace-v1.jsonl', import.meta.url)),
    );
    expect(await page.locator('.badge').allTextContents()).toEqual([
      'error',
      'retry',
      'refused',
      'unfinished',
    ]);
    expect(await page.innerText('#costs')).toMatch(/gpt-4o\t.*\$0\.0049.*plan\t.*\$0\.000324/s);
    await page.selectOption('#mark', 'error');
    expect(await page.textContent('#count')).toBe('1 of 11');
    await page.click('.row.error');
    expect(await page.textContent('#details')).toContain('429 Rate limit reached');
  });

  test('keeps markup from a trace as text', async () => {
    const text = '</script></title><!--<img src="data:,">';
    const sink = memorySink();
    new Tracer(sink, { runId: text })
      .startSpan(text, { model: text, [text]: 1, cost_usd: 1 })
      .fail(text);
    const page = await open(sink.records, text);
    await page.click('.row.error');
    for (const part of ['h1', '#costs', '#rows', '#details'])
      expect(await page.textContent(part)).toContain(text);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('draws only the rows in view of 10,000 spans, and reaches them all', async () => {
    const sink = memorySink();
    const tracer = new Tracer(sink);
    for (let index = 0; index < 10_000; index++) tracer.span(`step-${index}`, () => {});
    const page = await open(sink.records);
    expect(await page.locator('.row').count()).toBeLessThan(100);
    await page.locator('#viewport').evaluate((viewport) => viewport.scrollTo(0, 1e9));
    await page.getByText('step-9999').click();
    await page.fill('#filter', 'step-4321');
    expect(await page.textContent('#count')).toBe('1 of 10000');
  });
});
