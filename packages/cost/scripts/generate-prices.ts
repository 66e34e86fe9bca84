// Usage: pnpm --dir packages/cost generate-prices [YYYY-MM-DD]
// Give the day on which the pinned @pydantic/genai-prices was released. The default is today.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInTable } from './built-in-table.js';

const [date = new Date().toISOString().slice(0, 10)] = process.argv.slice(2);
for (const [path, text] of Object.entries(await builtInTable(date))) {
  writeFileSync(join(import.meta.dirname, '..', path), text);
  console.log(`Wrote ${path}`);
}
