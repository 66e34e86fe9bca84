// Usage: pnpm --dir checks report-bundle
// Bundles packages/trace/page into the HTML report. A test fails while the bundle is out of date.
import { writeFile } from 'node:fs/promises';
import { BUNDLE_PATH, pageBundle } from './bundle.js';

await writeFile(BUNDLE_PATH, await pageBundle());
