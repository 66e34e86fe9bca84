// Usage: pnpm --dir checks report-bundle
import { writeFile } from 'node:fs/promises';
import { BUNDLE_PATH, pageBundle } from './bundle.js';

await writeFile(BUNDLE_PATH, await pageBundle());
