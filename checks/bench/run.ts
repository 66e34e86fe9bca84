// Usage: pnpm bench [SUITE…]
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';

const folder = join(import.meta.dirname, 'suites');
const named = process.argv.slice(2);
const suites = named.length > 0 ? named : readdirSync(folder).map((file) => basename(file, '.ts'));

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const suite of suites) {
  console.log(`\n${suite}`);
  // A process each, so that one suite's heap and optimised code do not colour the next.
  const args = [...process.execArgv, '--expose-gc', join(folder, `${suite}.ts`)];
  if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
