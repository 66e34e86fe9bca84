// Installs, builds and starts the Next.js example, and uses it in Chromium. It needs Node 24.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { launchChromium } from '../../chromium.js';
import { verdict } from '../../verdict.js';
import { readFiles } from '../manual/read-files.js';
import { App } from './app.js';
import { Desk } from './desk.js';
import { inDevelopment } from './hot-reload.js';
import { startModel } from './model.js';
import { inProduction, withoutKey } from './production.js';
import { recordsIn } from './records.js';
import type { Scenarios } from './scenario.js';

assert.ok(Number.parseInt(process.versions.node, 10) >= 24, 'This check needs Node 24.');

const [lockfile] = readFiles('examples/nextjs/package-lock.json');
verdict('its lockfile names no registry', lockfile?.text.match(/"resolved":.*/g) ?? []);

const app = await App.install();
app.build();
verdict('the Next.js example installs, type-checks and builds');

const records = recordsIn(app.directory);
const model = await startModel();
const browser = await launchChromium();
const env = {
  OPENAI_API_KEY: 'none',
  OPENAI_BASE_URL: `${model.url}/v1`,
  // `next dev` asks the registry for its newest version, and has no setting against it.
  npm_config_registry: model.url,
};

async function play(scenarios: Scenarios, restart: () => Promise<void>): Promise<void> {
  await restart();
  for (const [title, scenario] of Object.entries(scenarios)) {
    const desk = await Desk.open(browser, app.url);
    try {
      await scenario({ app, model, records, desk, restart });
      assert.deepEqual(desk.trouble, []);
      assert.doesNotMatch(app.log, /unhandledRejection|uncaughtException|^agentrig:/m);
    } catch (error) {
      const page = await desk.page.innerText('body');
      throw new Error(`${title}\n${inspect(error)}\n\nPage:\n${page}\n\nServer:\n${app.log}`);
    }
    await desk.page.close();
    verdict(title);
  }
}

try {
  await play(inProduction, () => app.start('start', env));
  await play(withoutKey, () => app.start('start', { ...env, OPENAI_API_KEY: '' }));
  await play(inDevelopment, () => app.start('dev', env));
} finally {
  await Promise.all([browser.close(), app.kill(), model.close()]);
}
