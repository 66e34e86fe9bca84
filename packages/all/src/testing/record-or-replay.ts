import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { printWarning } from '@agentrig/internal/console-warnings';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { memorySink, TraceFileError, type TraceLine } from '@agentrig/trace';
import { isRunEnd, outputOf } from '@agentrig/trace/internal';
import { loadRecording, type ReplayedCall } from '@agentrig/trace/replay';
import { checkReplayOptions, checkRig, checkWork } from '../rig/check-options.js';
import { readNotes } from '../rig/notes.js';
import { type Replay, type ReplayReport, withReport } from '../rig/replay/replay.js';
import type { Rig } from '../rig/rig.js';
import type { RigReplayOptions } from '../rig/rig-options.js';
import { RIG_PARTS } from '../rig/rig-parts.js';
import type { RunWork } from '../rig/rig-run.js';

/** Nearly every service sets `CI`. The others are for those that do not, or where a script turns it off. */
const CI_VARIABLES = [
  'CI',
  'GITHUB_ACTIONS',
  'GITLAB_CI',
  'JENKINS_URL',
  'TF_BUILD',
  'TEAMCITY_VERSION',
  'CODEBUILD_BUILD_ID',
];

/**
 * Replays `file` as `rig.replay` does. If the file is missing, this makes a real run, with real
 * models and tools, and records it whatever the rig's `trace` and `record` are. To record again,
 * delete the file. In CI, a missing file is a `TraceFileError`, and nothing runs.
 *
 * The file is written when the run ends. If `work` returns a stream, `rig.flush()` waits for that.
 * Nothing is written if `work` throws, a call is unfinished or the last model call failed, so an
 * assertion inside `work` keeps a wrong run from being recorded.
 *
 * With `standIns`, the first run returns the real values and a replay returns their stand-ins.
 * `toolCalls` has the stand-ins both times.
 *
 * @example
 * const replay = recordOrReplay(rig, 'test/refund.jsonl', () => answerTicket(text));
 * assert.equal(await replay, 'Order A1 is refunded.');
 * assert.deepEqual(replay.toolCalls.at(-1)?.args, { orderId: 'A1', cents: 2500 });
 */
export function recordOrReplay<Result, Context = unknown>(
  rig: Rig<Context>,
  file: string | URL,
  work: RunWork<Result>,
  options: RigReplayOptions<NoInfer<Context>> = {},
): Replay<Result> {
  return withReport(async (onReport) => {
    checkRig(rig);
    checkWork(work);
    checkReplayOptions(options);
    const path = pathOf(file);
    if (builtin('node:fs').existsSync(path)) {
      const replay = rig.replay(path, work, options);
      onReport(replay);
      return replay;
    }
    const variable = CI_VARIABLES.find((name) => !/^(|0|false)$/i.test(process.env[name] ?? ''));
    if (variable) {
      throw new TraceFileError(
        `${path} is missing, and nothing is recorded in CI (${variable} is set). Run the test on your own machine, and commit the file.`,
      );
    }
    return record(rig, path, work, options, onReport);
  });
}

async function record<Result>(
  rig: object,
  path: string,
  work: RunWork<Result>,
  { runId: id, tenant, context, budgetUsd, redact }: RigReplayOptions,
  onReport: (report: ReplayReport) => void,
): Promise<Result> {
  const runs = RIG_PARTS.readFrom(rig)?.runs;
  if (!runs || runs.active) throw invalidArgument('recordOrReplay cannot record inside a run.');
  const sink = memorySink();
  const run = runs.record({ id, tenant, context, budgetUsd }, work, { trace: sink, redact });
  const report = async (): Promise<void> =>
    onReport({ calls: await callsIn(sink.lines), differences: [] });
  const result = await run.result.finally(report);
  if (sink.lines.some(isRunEnd)) save(path, sink.lines);
  else {
    // The run lasts as long as the stream that it has returned, and the test is not waiting for that.
    run.ended
      .then(() => {
        save(path, sink.lines);
        return report();
      })
      .catch((error) => printWarning(describeThrown(error)));
  }
  return result;
}

async function callsIn(lines: readonly TraceLine[]): Promise<ReplayedCall[]> {
  return readNotes(await loadRecording(lines)).recording.calls.map((call) => {
    const { kind, name, input, outcome } = call;
    return { kind, name, input, source: 'live', outcome, output: outputOf(call) };
  });
}

/** A rename is atomic, so a killed test leaves no half of a file under the real name. */
function save(path: string, lines: readonly TraceLine[]): void {
  const flaw = flawIn(lines);
  if (flaw) throw new TraceFileError(`${path} was not written, because ${flaw}.`);
  const fs = builtin('node:fs');
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  fs.mkdirSync(builtin('node:path').dirname(path), { recursive: true });
  try {
    fs.writeFileSync(draft, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Why a later test must not take this run for a good one. An agent may have swallowed the failure. */
function flawIn(lines: readonly TraceLine[]): string | undefined {
  if (lines.find(isRunEnd)?.status !== 'ok') return 'the run failed or was aborted';
  const ends = new Map(
    lines.filter(({ type }) => type === 'call_end').map((end) => [end.call_id, end]),
  );
  const calls = lines.filter(({ type }) => type === 'call');
  const open = calls.find(({ call_id, kind }) => kind !== 'rig' && !ends.has(call_id));
  if (open) return `the run ended before its call to ${open.name} had`;
  const modelCalls = calls.filter(({ kind }) => kind === 'model');
  const lastAsked = modelCalls.at(-1)?.seq ?? 0;
  // A failure that another call follows was retried. A stream's may show only in its span.
  const hasFailed =
    modelCalls.some(({ call_id }) => {
      const end = ends.get(call_id);
      return end?.outcome === 'error' && end.seq > lastAsked;
    }) ||
    lines.some(
      ({ name, status, seq }) => name === 'llm_call' && status === 'error' && seq > lastAsked,
    );
  return hasFailed ? 'the last model call failed' : undefined;
}

function pathOf(file: string | URL): string {
  if (file instanceof URL) return builtin('node:url').fileURLToPath(file);
  if (typeof file === 'string' && file !== '') return file;
  throw mustBe('file', 'a path or a file URL', file);
}

interface Builtins {
  'node:fs': typeof import('node:fs');
  'node:path': typeof import('node:path');
  'node:url': typeof import('node:url');
}

function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  const loaded = globalThis.process?.getBuiltinModule?.(name);
  if (loaded) return loaded as Builtins[Name];
  throw invalidArgument('recordOrReplay needs a file system. Use rig.replay with the lines.');
}
