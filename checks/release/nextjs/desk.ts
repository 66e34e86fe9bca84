import type { Browser, Page } from 'playwright-core';
import { eventually, PATIENCE_MS } from './eventually.js';

/** The example's page, as one person uses it. */
export class Desk {
  readonly page: Page;
  /** Uncaught errors, and requests to other hosts. */
  readonly trouble: string[] = [];

  private constructor(page: Page, url: string) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', ({ message }) => this.trouble.push(message));
    page.on('request', (request) => {
      if (!request.url().startsWith(url)) this.trouble.push(request.url());
    });
  }

  static async open(browser: Browser, url: string): Promise<Desk> {
    const desk = new Desk(await browser.newPage({ baseURL: url }), url);
    await desk.load();
    return desk;
  }

  /** Waits for React too, since a click before it has hydrated the page does nothing. */
  async load(): Promise<void> {
    await this.page.goto('/');
    const input = this.page.getByLabel('Message');
    await eventually('the page is hydrated', () =>
      input.evaluate((element) => Object.keys(element).some((key) => key.startsWith('__react'))),
    );
  }

  async switchTo(tenant: string): Promise<void> {
    await this.press(tenant);
    await this.page.getByRole('button', { name: tenant, pressed: true }).waitFor();
  }

  /** Gives the id of the turn's run, and its response. */
  async ask(text: string) {
    await this.page.getByLabel('Message').fill(text);
    const [response] = await Promise.all([
      this.page.waitForResponse('/api/chat'),
      this.press('Send'),
    ]);
    const { messages } = response.request().postDataJSON() as { messages: { id: string }[] };
    return { id: messages.at(-1)?.id ?? '', response };
  }

  /** Sends a question past the page, with its cookies. */
  post(id: string, text: string) {
    const messages = [{ id, role: 'user', parts: [{ type: 'text', text }] }];
    return this.page.request.post('/api/chat', { data: { messages } });
  }

  press(name: string): Promise<void> {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** It fails if the text is there twice. */
  sees(text: string): Promise<void> {
    return this.page.getByRole('main').getByText(text).waitFor();
  }

  async argumentsToApprove(): Promise<unknown> {
    return JSON.parse(await this.page.getByLabel('Approval').locator('pre').innerText());
  }
}
