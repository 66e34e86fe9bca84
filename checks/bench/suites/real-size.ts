// Long histories and long streams, as ratios of CPU time to the same agent without the rig.
// REAL_SIZE_ROWS is a pattern that chooses among the headings, such as 'AI SDK: a stream'.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Figure, report } from '../measure.js';
import { AGENTS } from '../real-size/agents.js';
import type { Job } from '../real-size/perform.js';
import { cpuMsPerRun, start } from '../real-size/turns.js';

type Work = Pick<Job, 'agent' | 'task' | 'size'>;

const MB = 1e6;
const BASE64_GROWTH = 4 / 3;
const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));
const wanted = new RegExp(process.env.REAL_SIZE_ROWS ?? '');

for (const agent of Object.keys(AGENTS) as Job['agent'][]) {
  const loopTargets = agent === 'Raw OpenAI' ? [2, 3] : [1.5, 2];
  const rows: [string, Job['task'], number, (work: Work) => Promise<Figure[]>][] = [
    ['a loop of 200 steps', 'loop', 200, (work) => overhead(work, loopTargets)],
    ['the recording of that loop', 'loop', 200, recordingSize],
    ['a 5 MB PDF over 30 steps', 'pdf', 5 * MB, attachmentSize],
    ['a first call of 100,000 tokens', 'prompt', 100_000, (work) => overhead(work, [3])],
    ['a stream of 10,000 chunks', 'stream', 10_000, (work) => overhead(work, [1.3, 2])],
    ['a replay of 500 steps', 'loop', 500, replayCost],
  ];
  for (const [row, task, size, measure] of rows) {
    if (!wanted.test(`${agent}: ${row}`)) continue;
    console.log(` ${agent}: ${row}`);
    report(await measure({ agent, task, size }));
    // The targets are for the full size. A tenth shows how a figure grows.
    const tenth = await measure({ agent, task, size: size / 10 });
    report(tenth.map(({ name, target: _, ...rest }) => ({ ...rest, name: `${name}, at a tenth` })));
  }
}
rmSync(folder, { recursive: true });

/** The first target is for a budget and a trace. The second, if there is one, is for a recording too. */
async function overhead(work: Work, targets: readonly number[]): Promise<Figure[]> {
  const rigs = (['none', 'context', 'traced', 'recorded'] as const).slice(0, 2 + targets.length);
  const contenders = await Promise.all(rigs.map((rig) => start({ ...work, rig, trace: folder })));
  const [plain = 0, context = 0, ...rigged] = await cpuMsPerRun(contenders);
  const floor = { name: 'an AsyncLocalStorage alone', value: context / plain, unit: 'x' };
  const figures = targets.map((atMost, position) => {
    const ms = rigged[position] ?? Number.NaN;
    const name = position === 0 ? 'budget and trace' : 'recorded';
    const detail = `${ms.toFixed(2)} ms against ${plain.toFixed(2)}`;
    return { name, value: ms / plain, unit: 'x', target: { atMost }, detail };
  });
  return [floor, ...figures];
}

async function recordedBytes(work: Work): Promise<number> {
  const { child, traceFile } = await start({ ...work, rig: 'recorded', trace: folder });
  child.stop();
  return statSync(traceFile).size;
}

async function recordingSize(work: Work): Promise<Figure[]> {
  const bytes = await recordedBytes(work);
  const growth = bytes / (await recordedBytes({ ...work, size: work.size / 10 }));
  return [
    { name: 'size', value: bytes / MB, unit: 'MB', target: { atMost: 1.5 } },
    { name: 'growth', value: growth, unit: 'x a tenth of the steps', target: { atMost: 12 } },
  ];
}

async function attachmentSize(work: Work): Promise<Figure[]> {
  const bytes = await recordedBytes(work);
  const value = bytes / (work.size * BASE64_GROWTH);
  const detail = `${(bytes / MB).toFixed(1)} MB`;
  return [
    { name: 'recording', value, unit: 'x the PDF in base64', target: { atMost: 1.1 }, detail },
  ];
}

async function replayCost(work: Work): Promise<Figure[]> {
  const live = await start({ ...work, rig: 'recorded', trace: folder });
  const replay = await start({ ...work, rig: 'replayed', trace: live.traceFile });
  const [liveMs = 0, ms = Number.NaN] = await cpuMsPerRun([live, replay]);
  const { peakMb } = replay;
  const detail = `${ms.toFixed(0)} ms against ${liveMs.toFixed(0)}`;
  return [
    { name: 'time', value: ms / liveMs, unit: 'x the live run', target: { atMost: 1 }, detail },
    { name: 'memory', value: peakMb, unit: 'MB more at the peak', target: { atMost: 200 } },
  ];
}
