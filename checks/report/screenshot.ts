// Usage: pnpm --dir checks report-screenshot
// Makes docs/report.png.
import { join } from 'node:path';
import { launchChromium } from '../chromium.js';
import { generateRuns, reportOf } from './samples.js';

const browser = await launchChromium();
try {
  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 720 } });
  await page.setContent(reportOf(generateRuns(2000).flatMap(({ lines }) => lines)));
  await page.screenshot({ path: join(import.meta.dirname, '../../docs/report.png') });
} finally {
  await browser.close();
}
