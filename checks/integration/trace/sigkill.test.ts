import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadTrace } from '@agentrig/trace';
import { expect, onTestFinished, test, vi } from 'vitest';

function startWriter(path: string, runId: string) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'endless-writer.ts', path, runId], {
    cwd: import.meta.dirname,
    env: { ...process.env, TSX_TSCONFIG_PATH: join(import.meta.dirname, '../../../tsconfig.json') },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const writer = { runId, child, confirmed: 0, closed: once(child, 'close') };
  child.stdout.on('data', (dots) => (writer.confirmed += dots.length));
  return writer;
}

test('four writers on one file, killed with SIGKILL, lose no record', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-kill-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'shared.jsonl');
  const writers = ['a', 'b', 'c', 'd'].map((runId) => startWriter(path, runId));
  await vi.waitUntil(() => writers.every(({ confirmed }) => confirmed >= 500), {
    timeout: 55_000,
    interval: 5,
  });
  for (const { child } of writers) child.kill('SIGKILL');
  for (const { closed } of writers) expect(await closed).toEqual([null, 'SIGKILL']);

  const records = await loadTrace(path);
  for (const { runId, confirmed } of writers) {
    const [span, ...ticks] = records.filter(({ run_id }) => run_id === runId);
    expect(span).toMatchObject({ name: 'in_flight', status: 'unfinished' });
    expect(ticks.length).toBeGreaterThanOrEqual(confirmed);
    expect(ticks.map(({ index }) => index)).toEqual([...ticks.keys()]);
  }
});
