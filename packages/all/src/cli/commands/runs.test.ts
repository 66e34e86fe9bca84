// The commands on traces. Those on a state are tested in checks/integration/cli.

import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Tracer } from '@agentrig/trace';
import { afterAll, describe, expect, it } from 'vitest';
import {
  generateRuns,
  writeRuns,
} from '../../../../trace/src/report/runs/generated-runs.test-support.js';
import { createRig } from '../../create-rig.js';
import { runCaptured } from '../run-captured.test-support.js';

const scratch = mkdtempSync(join(tmpdir(), 'agentrig-runs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const generated = generateRuns(100, { until: Date.parse('2025-11-11T12:00:00Z'), days: 2 });
const folder = folderOfRuns('runs');

function folderOfRuns(name: string): string {
  writeRuns(join(scratch, name), generated);
  return join(scratch, name);
}

async function json(...args: string[]) {
  const { stdout, stderr } = await runCaptured(...args, '--json');
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

function ids(runs: readonly { id: string }[]): string[] {
  return runs.map(({ id }) => id).sort();
}

describe('runs', () => {
  it("names a tenant's failed runs of one day, and why they failed", async () => {
    const dayOf = (time = 0): string => new Date(time).toISOString().slice(0, 10);
    const failed = generated.filter(({ status }) => status === 'failed');
    const [tenant = '', day] = [failed[0]?.tenant, dayOf(failed[0]?.startedAt)];
    const expected = failed.filter((run) => run.tenant === tenant && dayOf(run.startedAt) === day);
    const found = await json(
      'runs',
      folder,
      '--tenant',
      tenant,
      '--status',
      'failed',
      '--day',
      day,
    );
    expect(ids(found.runs)).toEqual(ids(expected));
    expect(found.failures).toContainEqual(expect.objectContaining({ cause: found.runs[0].cause }));
  });

  it('counts every run under a limit, and no recovered retry as a failure', async () => {
    const { stdout } = await runCaptured('runs', folder, '--limit', '2');
    expect(stdout).toContain('and 98 more');
    expect(stdout).toMatch(/100 runs: 90 done, 6 failed, .* 2 had an unknown outcome\./);
    expect(stdout).toMatch(/2 {2}ticket-\d+ {2}TypeError: Order <id> has no customer/);
  });

  it.each([
    [['--status', 'stalled'], 'killed'],
    [['--unknown-outcome'], 'unknown_outcome'],
    [['--cause', '503'], 'outage'],
  ])('finds by %j', async (flags, story) => {
    const { runs } = await json('runs', folder, ...flags);
    expect(ids(runs)).toEqual(ids(generated.filter((run) => run.story === story)));
  });

  it('shows a run without a recording as its steps', async () => {
    const { id = '' } = generated.find(({ story }) => story === 'outage') ?? {};
    const { stdout } = await runCaptured('runs', 'show', id, folder);
    expect(stdout).toMatch(/^cause +\S+: 503 The server is overloaded/m);
    expect(stdout).toContain('tool_call');
    expect(stdout).toContain('record: true');
  });

  it.each([
    [['runs', folder, '--status', 'ok'], 'Choose from done, failed'],
    [['runs', folder, '--tenant', ''], 'must not be empty'],
    [['runs', '--tenant', 'acme', 'prune', folder, '--older-than', '0s'], 'options come after'],
    [['runs', 'show', 'nobody', folder], "found no run 'nobody'"],
    [['runs', 'approve', 'ticket-1000', folder], 'is not a state'],
    [['runs', join(scratch, 'typo.db')], 'no such file'],
  ])('refuses %j', async (args, message) => {
    expect(await runCaptured(...args)).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(existsSync(join(scratch, 'typo.db'))).toBe(false);
  });
});

describe('spend', () => {
  it('sums by tenant', async () => {
    const { rows, total } = await json('spend', folder);
    const acme = generated.filter(({ tenant }) => tenant === 'acme');
    expect(rows[0].tenant).toBe('acme');
    expect(rows[0].costUsd).toBeCloseTo(
      acme.reduce((sum, run) => sum + run.costUsd, 0),
      9,
    );
    expect(total.estimatedUsd).toBe(0.006);
  });

  it('keeps names inert, on a terminal and in a spreadsheet', async () => {
    const file = join(scratch, 'names.jsonl');
    const tracer = new Tracer(file);
    for (const tenant of ['=1+1', ' @x', 'a;-b', 'say "hi", \x1b[2J']) {
      tracer.event('cost.recorded', { tenant, cost_usd: 1e-7 });
    }
    await tracer.close();
    const { stdout } = await runCaptured('spend', file, '--csv');
    expect(stdout.trim().split('\n')).toEqual([
      'tenant,calls,inputTokens,outputTokens,costUsd,estimatedUsd,estimatedShare,unpricedCalls',
      ...["' @x", "'=1+1", `"a;'-b"`, '"say ""hi"", \\u001b[2J"'].map(
        (name) => `${name},1,0,0,0.0000001,0,0,0`,
      ),
    ]);
    expect((await runCaptured('spend', file)).stdout).not.toContain('\x1b');
  });
});

describe('runs prune', () => {
  it("keeps a file that also holds another tenant's run, and says so", async () => {
    const shared = join(scratch, 'shared');
    const rig = createRig({ trace: shared });
    for (const tenant of ['acme', "o'hara; ls"]) await rig.run({ id: 'same', tenant }, () => {});
    const prune = ['runs', 'prune', shared, '--older-than', '0s', '--tenant', 'acme'];
    expect(await runCaptured(...prune)).toMatchObject({
      stderr: expect.stringContaining('with 1 run to remove'),
      exitCode: 1,
    });
    expect((await runCaptured('runs', 'show', 'same', shared)).stderr).toContain(
      `--tenant 'o'\\''hara; ls'`,
    );
  });

  it("removes only agentrig's own finished traces, and follows no link", async () => {
    const own = folderOfRuns('pruned');
    symlinkSync(folder, join(own, 'linked'));
    symlinkSync(join(folder, 'ticket-1000.jsonl'), join(own, 'link.jsonl'));
    writeFileSync(join(own, 'data.jsonl'), '{"prompt":"mine"}\n');
    writeFileSync(
      join(own, 'other.jsonl'),
      '{"type":"event","name":"x","ts":"2020-01-01T00:00:00Z"}\n',
    );
    appendFileSync(join(own, 'ticket-1000.jsonl'), 'a note of my own\n');
    const open = generated.filter(({ status }) => status === 'paused' || status === 'unfinished');

    expect(await json('runs', 'prune', own, '--older-than', '2025-11-01')).toMatchObject({
      count: 0,
    });
    const planned = await json('runs', 'prune', own, '--older-than', '1d', '--dry-run');
    expect(readdirSync(own)).toHaveLength(104);
    expect(await json('runs', 'prune', own, '--older-than', '1d')).toMatchObject({
      count: 95,
      runs: planned.runs,
    });
    expect(readdirSync(own).sort()).toEqual(
      [
        'data.jsonl',
        'link.jsonl',
        'linked',
        'other.jsonl',
        'ticket-1000.jsonl',
        ...open.map(({ id }) => `${id}.jsonl`),
      ].sort(),
    );
    expect(readdirSync(folder)).toHaveLength(100);
  });
});
