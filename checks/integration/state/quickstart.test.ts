import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lexer } from 'marked';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../rig/agent.test-support.js';

const root = join(import.meta.dirname, '../../..');

test('the quickstart pays once, although it is run twice', () => {
  const folder = temporaryFolder();
  const page = Lexer.lex(readFileSync(join(root, 'docs/guides/quickstart.md'), 'utf8'));
  writeFileSync(join(folder, 'agent.mts'), page.find(({ lang }) => lang === 'ts').text);
  symlinkSync(join(root, 'checks/node_modules'), join(folder, 'node_modules'));
  const guard = join(root, 'packages/internal/src/testing/network-guard.ts');
  const args = ['--import', 'tsx', '--import', guard, 'agent.mts'];
  const run = () =>
    execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

  const outputs = [run(), run()];
  expect(outputs.map((output) => output.match(/^Paying/gm)?.length ?? 0)).toEqual([1, 0]);
  for (const output of outputs) expect(output).toContain('Replayed: Order A1 is refunded.');
});
