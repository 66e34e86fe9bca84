import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { loadTrace, Tracer } from '@agentrig/trace';
import { expect, test } from 'vitest';
import { scratchFile } from '../scratch.test-support.js';

const inner = { v: 1, seq: 1, type: 'event', name: 'inner' };

async function read(path: string): Promise<{ names: string[]; skipped: number[] }> {
  const skipped: number[] = [];
  const records = await loadTrace(path, { onWarning: ({ line }) => skipped.push(line) });
  return { names: records.map(({ name }) => name), skipped };
}

test.each([
  ['plain text', { note: 'größe 日本' }],
  ['a number for a name', { 404: 'missing' }],
  ['records of its own', { lines: Array(20).fill(inner) }],
])(
  'wherever another process tears a line, the next record with %s survives',
  async (_, attributes) => {
    const other = scratchFile();
    const dying = new Tracer(other);
    dying.event('torn', { note: '日本', inner });
    await dying.close();
    const line = readFileSync(other);

    const path = scratchFile();
    const tracer = new Tracer(path);
    tracer.event('kept');
    const cuts = [...line.keys()].slice(1, -1);
    for (const cut of cuts) {
      appendFileSync(path, line.subarray(0, cut));
      tracer.event('kept', attributes);
    }
    await tracer.close();
    expect(await read(path)).toEqual({
      names: Array(cuts.length + 1).fill('kept'),
      skipped: cuts.map((cut) => cut + 1),
    });
  },
);

test('a record that lost only its line break is kept, and so is the next', async () => {
  const path = scratchFile();
  writeFileSync(path, JSON.stringify(inner).repeat(2));
  expect(await read(path)).toEqual({ names: ['inner', 'inner'], skipped: [] });
});

test('a line of a later version is skipped by number', async () => {
  const path = scratchFile();
  writeFileSync(path, `${JSON.stringify(inner)}\n\n${JSON.stringify({ ...inner, v: 2 })}\n`);
  expect(await read(path)).toEqual({ names: ['inner'], skipped: [3] });
});

test.each([
  ['a,b\n1,2\n', 'line 1 is cut off or is not JSON'],
  [JSON.stringify([inner], null, 2), 'line 1 opens a JSON array'],
  ['{"level":30,"msg":"hi"}\n', 'lacks the "type" and "name"'],
])('refuses a file that is no trace (%#)', async (text, words) => {
  const path = scratchFile();
  writeFileSync(path, text);
  await expect(loadTrace(path)).rejects.toMatchObject({
    code: 'AGENTRIG_TRACE_FILE',
    message: expect.stringContaining(words),
  });
});

test('refuses a misspelt option, which would read every run', async () => {
  // @ts-expect-error The option is `runId`.
  await expect(loadTrace(scratchFile(), { run: 'a' })).rejects.toThrow('no option "run"');
});
