import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Tracer } from '@agentrig/trace';
import { Recorder } from '@agentrig/trace/replay';
import { afterAll, expect, test } from 'vitest';
import { runCaptured } from '../run-captured.test-support.js';

const folder = mkdtempSync(join(tmpdir(), 'agentrig-trace-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function write(runId: string): Promise<string> {
  const path = join(folder, `${runId}.jsonl`);
  const tracer = new Tracer(path, { runId });
  tracer.span('llm_call', { model: runId, input_tokens: 1200, cost_usd: 0.25 }, () => {});
  await new Recorder(tracer).call({ kind: 'tool', name: 't', input: { order: runId } }, () => 1);
  await tracer.close();
  return path;
}

const [a, b] = [await write('a'), await write('b')];
const other = join(folder, 'other.jsonl');
writeFileSync(other, '{"prompt":"hi"}\n');

test('sums a folder, each file once, and warns of one that is no trace', async () => {
  const { stdout, stderr, exitCode } = await runCaptured('trace', folder, a);
  expect(stdout).toMatch(/runs +2\n.*2,400 in.*\$0\.50.*llm_call +2 /s);
  expect(stderr).toContain('other.jsonl is not a trace');
  expect(exitCode).toBe(0);
});

test.each([[], ['--timeline']])('tells failed runs from retried calls: %s', async (...flags) => {
  const path = join(folder, `outage${flags.length}.log`);
  for (const [runId, hasRecovered] of [
    ['retried', true],
    ['down', false],
  ] as const) {
    const tracer = new Tracer(path, { runId });
    tracer.startSpan('llm_call', { model: 'm' }).fail(new Error('Overloaded'));
    if (hasRecovered) tracer.span('llm_call', { model: 'm' }, () => {});
    await tracer.close();
  }
  const { stdout } = await runCaptured('trace', path, ...flags);
  expect(stdout).toMatch(/^failed +1 run\n.*^errors +2 .*^ +1 +down +m: Overloaded$/ms);
});

test('picks a run for the timeline and the page', async () => {
  const page = join(folder, 'report.html');
  const { stdout } = await runCaptured('trace', a, b, '--run', 'b', '--timeline', '--html', page);
  expect(stdout).toMatch(/^run b\n.*model=b.*runs +1\n/s);
  expect(readFileSync(page, 'utf8')).toContain('<title>b</title>');
});

test('puts recorded content in the page only with --content', async () => {
  const page = join(folder, 'content.html');
  await runCaptured('trace', a, '--html', page);
  expect(readFileSync(page, 'utf8')).not.toContain('Arguments');
  const { stdout, stderr } = await runCaptured('trace', a, '--html', page, '--content');
  expect(readFileSync(page, 'utf8')).toMatch(/Arguments.*order.*Result/);
  expect([stdout, stderr]).toEqual([expect.stringMatching(/spans +1\n/), '']);
});

test('diff exits with 1 at a divergence', async () => {
  expect(await runCaptured('trace', 'diff', a, b)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('llm_call with model "b"'),
  });
  expect((await runCaptured('trace', 'diff', a, b)).stdout).toContain(
    "$.order\n  A  'a'\n  B  'b'",
  );
  const same = await runCaptured('trace', 'diff', a, a, '--json');
  expect(JSON.parse(same.stdout).same).toBe(true);
  expect([same.exitCode, JSON.parse(same.stdout).divergence]).toEqual([0, null]);
});

test.each([
  [[other], 'is not a trace: line 1'],
  [[join(folder, 'missing')], 'no such file'],
  [[a, '--run', 'c'], 'found no run "c"'],
  [['--html', a, b], 'names a trace'],
  [[a, '--content'], '--content needs --html'],
])('refuses bad input (%#)', async (args, words) => {
  expect(await runCaptured('trace', ...args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(words),
  });
});

test('the page never replaces a trace, whatever its name', async () => {
  const log = join(folder, 'trace.log');
  writeFileSync(log, readFileSync(a));
  expect((await runCaptured('trace', log, '--html', log)).exitCode).toBe(2);
  expect(readFileSync(log)).toEqual(readFileSync(a));
});

test('model calls with no usage have an unknown cost, not none', async () => {
  const path = join(folder, 'no-usage.log');
  writeFileSync(path, '{"type":"span","name":"llm_call"}\n');
  expect((await runCaptured('trace', path)).stdout).toMatch(/cost +unknown/);
});

test("diff passes over the ids that a provider makes up, but not over a tool's", async () => {
  const recorded = async (kind: string, id: string): Promise<string> => {
    const path = join(folder, `${kind}-${id}.log`);
    const tracer = new Tracer(path);
    const input = [{ tool_calls: [{ id }] }, { tool_call_id: id }];
    await new Recorder(tracer).call({ kind, name: 'n', input }, () => 1);
    await tracer.close();
    return path;
  };
  const diff = async (kind: string) =>
    runCaptured('trace', 'diff', await recorded(kind, 'x'), await recorded(kind, 'y'));
  expect([(await diff('model')).exitCode, (await diff('tool')).exitCode]).toEqual([0, 1]);
});

test('diff says so when a recording cannot be read', async () => {
  const newer = join(folder, 'newer.log');
  writeFileSync(newer, readFileSync(a, 'utf8').replace('"format":2', '"format":3'));
  expect((await runCaptured('trace', 'diff', a, newer)).stderr).toContain('are not compared');
});
