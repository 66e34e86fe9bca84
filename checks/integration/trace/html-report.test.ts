import { readFileSync } from 'node:fs';
import { loadTrace, memorySink, type TraceRecord, Tracer } from '@agentrig/trace';
import { traceHtml } from '@agentrig/trace/html';
import { Recorder } from '@agentrig/trace/replay';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium, NO_CHROMIUM } from '../../chromium.js';
import { BUNDLE_PATH, pageBundle } from '../../report/bundle.js';
import { approvedRun, generateRuns, PROMPT, reportOf } from '../../report/samples.js';

if (!chromiumPath) {
  if (process.env.CI === 'true') throw new Error(NO_CHROMIUM);
  process.stderr.write(`Skipped. ${NO_CHROMIUM}\n`);
}

const runs = generateRuns(200);
const overview = reportOf(runs.flatMap(({ lines }) => lines));
const approved = await approvedRun();

test("the page's bundle is that of its source", async () => {
  const isFresh = readFileSync(BUNDLE_PATH, 'utf8') === (await pageBundle());
  expect(isFresh, 'Run: npx pnpm --dir checks report-bundle').toBe(true);
});

test('holds no prompt, argument or result unless it is asked to', () => {
  const [without, withContent] = [reportOf(approved), reportOf(approved, { content: true })];
  for (const text of [PROMPT, 'orderId', 'R-77', 'I have refunded']) {
    expect(without).not.toContain(text);
    expect(withContent).toContain(text);
  }
  expect(() => traceHtml([], { content: true as never })).toThrow('content must be the lines');
});

test('grows with the conversation, and not with its square', async () => {
  async function sizeAfter(steps: number): Promise<number> {
    const sink = memorySink();
    const tape = new Recorder(new Tracer(sink));
    const messages: object[] = [];
    for (let step = 0; step < steps; step++) {
      messages.push({ role: 'user', content: `Message ${step}, which is short.` });
      await tape.call({ kind: 'model', name: 'm', input: { messages } }, () => 'Go on.');
    }
    return reportOf(sink.lines, { content: true }).length - reportOf([]).length;
  }
  expect((await sizeAfter(100)) / (await sizeAfter(50))).toBeLessThan(2.1);
});

describe.runIf(chromiumPath)('the HTML report', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  function open(records: TraceRecord[], title?: string): Promise<Page> {
    return openHtml(traceHtml(records, { title }));
  }

  async function openHtml(html: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await browser.newPage({ offline: true, ...options });
    const trouble: unknown[] = [];
    page.on('request', (request) => trouble.push(request.url()));
    page.on('pageerror', (error) => trouble.push(error));
    page.on('console', (message) => trouble.push(message.text()));
    onTestFinished(() => page.close());
    onTestFinished(() => expect(trouble).toEqual([]));
    await page.setContent(html);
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
    // The first is on a span and on its cost event, which make one row.
    const costs = await page.locator('.row .cost').allTextContents();
    expect(costs.filter(Boolean)).toEqual(['$0.000324', '$0.0049']);
    await page.selectOption('#mark', 'error');
    expect(await page.textContent('#count')).toBe('1 of 10');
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

  test('filters by tile, bar and text, sorts, and goes back', async () => {
    const page = await openHtml(overview);
    const listed = async () => (await page.locator('#runs tbody a').allTextContents()).sort();
    const idsOf = (some: typeof runs) => some.map(({ id }) => id).sort();
    const failed = runs.filter(({ status }) => status === 'failed');
    const spent = (some: typeof runs) => some.reduce((sum, { costUsd }) => sum + costUsd, 0);
    expect(await page.textContent('.spent strong')).toBe(`~$${spent(runs).toFixed(2)}`);
    const ofAcme = spent(runs.filter(({ tenant }) => tenant === 'acme')).toFixed(2);
    expect(await page.getByRole('button', { name: `acme: $${ofAcme}` }).count()).toBe(1);

    await page.getByRole('button', { name: `Failed ${failed.length}` }).click();
    expect(await listed()).toEqual(idsOf(failed));
    await page.getByRole('button', { name: /^acme: / }).click();
    expect(await listed()).toEqual(idsOf(failed.filter(({ tenant }) => tenant === 'acme')));
    await page.goBack();
    await page.getByRole('button', { name: /has no customer: 4 runs/ }).click();
    expect(await listed()).toEqual(idsOf(failed.filter(({ story }) => story === 'bug')));

    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByRole('button', { name: /^2026-11-09: / }).click();
    const ofDay = runs.filter(({ lines }) => lines.some(({ ts }) => ts.startsWith('2026-11-09')));
    expect(await listed()).toEqual(idsOf(ofDay));
    await page.getByRole('button', { name: 'Cost', exact: true }).click();
    const [dearest] = ofDay.toSorted((a, b) => b.costUsd - a.costUsd);
    expect(await page.locator('#runs tbody a').first().textContent()).toBe(dearest?.id);

    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByLabel('Search').fill('gave UP');
    expect(await listed()).toEqual(idsOf(runs.filter(({ story }) => story === 'outage')));
  });

  test('leads from a failure to its error and back by keyboard alone', async () => {
    const page = await openHtml(overview);
    const focused = page.locator(':focus');
    async function press(...keys: string[]): Promise<void> {
      for (const key of keys) await page.keyboard.press(key);
    }
    async function tabTo(selector: string): Promise<void> {
      for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
        expect(tabs).toBeLessThan(20);
        await press('Tab');
      }
    }
    await tabTo('.causes button');
    await press('Enter');
    expect(await focused.getAttribute('aria-pressed')).toBe('true');
    await tabTo('tbody a');
    await press('ArrowDown');
    expect(await page.evaluate('getComputedStyle(document.activeElement).outlineStyle')).toBe(
      'solid',
    );
    const id = await focused.textContent();
    await press('Enter');
    await page.getByRole('heading', { name: id ?? '' }).waitFor();
    expect(await page.textContent('.alert')).toContain('has no customer');
    expect(await page.textContent('#details')).toContain('TypeError');
    await tabTo('#viewport');
    await press('Home', 'ArrowDown');
    expect(await page.textContent('#details h2')).toMatch(/llm_call .*triage/);
    await page.goBack();
    expect(await focused.textContent()).toBe(id);
    await press('Enter', 'Escape', '/');
    expect(await focused.getAttribute('type')).toBe('search');
  });

  test('shows a pause, served calls and the conversation of a resumed run', async () => {
    const page = await openHtml(reportOf(approved, { content: true }));
    expect(await page.locator('.row:is(.attempt, .gap) .label').allInnerTexts()).toEqual([
      'Attempt 1\npaused',
      'Paused for 3 days',
      'Attempt 2\nresumed · done',
    ]);
    expect(await page.locator('.row.served').count()).toBe(3);
    const costs = await page.locator('.row .cost').allTextContents();
    expect(costs.filter(Boolean)).toHaveLength(3);
    // The two attempts fill the axis between them.
    const styles = await page
      .locator('.row.span .bar')
      .evaluateAll((bars) => bars.map((bar) => bar.style.width));
    expect(styles.reduce((sum, width) => sum + Number.parseFloat(width), 0)).toBeGreaterThan(90);

    expect(await page.innerText('#details')).toMatch(/system.*user\nOrder A1.*calls lookup/s);
    await page.locator('.row.tool').first().click();
    expect(await page.innerText('#details')).toMatch(
      /"A1",}.*REPAIRED\narguments: trailing.comma.*"lost"/s,
    );
    await page.locator('.row.tool.paused').click();
    expect(await page.innerText('#details')).toMatch(/PAUSED\n.*'refund' is approved/);
    await page.locator('.row.model').last().click();
    const last = await page.innerText('#details');
    expect(last).toMatch(/5 earlier messages.*R-77.*I have refunded/s);
    expect(last).not.toContain(PROMPT);
  });

  test('shows a recording of format 1, and says when a recording is damaged', async () => {
    const path = new URL('../../../packages/trace/fixtures/recording-v1.jsonl', import.meta.url);
    const lines = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const page = await openHtml(reportOf(lines, { content: true }));
    expect(await page.innerText('#details')).toMatch(/Refund order A1.*429 Rate limit/s);
    await page.locator('.row').nth(1).click();
    expect(await page.innerText('#details')).toContain('Refunding');
    await page.locator('.row').nth(2).click();
    expect(await page.innerText('#details')).toContain('"cents": "2500"');

    const damaged = await openHtml(reportOf(lines.toSpliced(4, 1), { content: true }));
    expect(await damaged.innerText('#details')).toContain('is damaged');
  });

  test('fits a phone, keeps any text inert, and is legible in light and dark', async () => {
    const text = `</script><img src=x>\u202e\u001b[2J${'W'.repeat(5000)}`;
    const sink = memorySink();
    const tracer = new Tracer(sink, { runId: text });
    const span = tracer.startSpan('run', { tenant: text, model: text, cost_usd: 1 });
    await new Recorder(tracer).call({ kind: 'model', name: text, input: text }, () => text);
    span.fail(new Error(text));
    const lines = [...runs.flatMap(({ lines }) => lines), ...approved, ...sink.lines];
    const viewport = { width: 360, height: 740 };
    const page = await openHtml(reportOf(lines, { title: text, content: true }), {
      viewport,
    });

    async function check(): Promise<void> {
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme });
        expect(await page.evaluate(LEAST_CONTRAST)).toBeGreaterThanOrEqual(4.5);
      }
      expect(await page.locator('img').count()).toBe(0);
      expect(await page.textContent('main')).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
    await check();
    await page.getByRole('link', { name: '</script><img src=x>\\u202e\\u001b' }).click();
    await page.locator('.row.event').click();
    await page.locator('#details').getByRole('button', { name: 'Show all' }).first().click();
    expect(await page.textContent('#details')).toContain('W'.repeat(5000));
    await check();
    await page.getByRole('link', { name: 'All runs' }).click();
    await page.getByRole('link', { name: 'ticket-42' }).click();
    await page.locator('.row.gap').waitFor();
    await check();
  });
});

/** The lowest ratio, as WCAG defines it, between any enabled text and what lies behind it. */
const LEAST_CONTRAST = `{
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\\d.]+/g).map((part) => part / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color === 'rgba(0, 0, 0, 0)' ? behind(node.parentElement) : color;
  };
  Math.min(...[...document.querySelectorAll('main :not(option, :disabled)')]
    .filter((node) => [...node.childNodes].some((child) => child instanceof Text))
    .map((node) => luminance(getComputedStyle(node).color) / luminance(behind(node)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}`;
