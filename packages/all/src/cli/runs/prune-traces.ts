// Finds the files of a folder that hold nothing but old runs that agentrig traced.

import { lstat, readdir, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { type RunKey, readTrace, TraceFileError } from '@agentrig/trace';
import { type RunSummary, RunsBuilder } from '@agentrig/trace/internal';
import { describeFileError } from '../read-text-file.js';
import type { Terminal } from '../terminal.js';
import { plural } from '../text.js';

export interface Pruning {
  readonly shouldGo: (run: RunSummary) => boolean;
  /** The only tenant whose runs go, if there is one. */
  readonly tenant: string | undefined;
  readonly isDryRun: boolean;
  readonly terminal: Terminal;
}

export type PrunedRun = RunKey & { readonly file?: string };

/**
 * A file that cannot be read or removed is a warning, and makes the exit code 1. So does one that
 * `tenant` shares with another, or a script would take that tenant's data for erased.
 */
export async function pruneTraces(folder: string, pruning: Pruning): Promise<PrunedRun[]> {
  const { shouldGo, isDryRun, terminal } = pruning;
  const pruned: PrunedRun[] = [];
  let read = 0;
  for await (const path of traceFilesIn(folder)) {
    if (++read % 500 === 0) terminal.showProgress(`Read ${read} files`);
    try {
      const { size } = await lstat(path);
      const runs = await ownRunsIn(path);
      const going = runs.filter(shouldGo).length;
      if (going === 0) continue;
      if (going < runs.length) {
        terminal.warn(
          `kept ${path} with ${plural(going, 'run')} to remove, since it also holds ${plural(runs.length - going, 'other')}`,
        );
        if (pruning.tenant !== undefined && runs.some(({ tenant }) => tenant !== pruning.tenant)) {
          terminal.exitCode = 1;
        }
        continue;
      }
      // A run that was resumed in the meantime has made it grow.
      if ((await lstat(path)).size !== size) continue;
      if (!isDryRun) await unlink(path);
      for (const { id, tenant } of runs) pruned.push({ id, tenant, file: path });
    } catch (error) {
      if (TraceFileError.find(error)) continue;
      terminal.warn(`cannot prune ${path}: ${describeFileError(error)}`);
      terminal.exitCode = 1;
    }
  }
  terminal.showProgress('');
  return pruned;
}

/** A link is neither a file nor a folder here, so none is followed or removed. */
async function* traceFilesIn(folder: string): AsyncGenerator<string> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* traceFilesIn(path);
    else if (entry.isFile() && /\.jsonl$/i.test(entry.name)) yield path;
  }
}

/** None if the file holds anything that agentrig did not write. */
async function ownRunsIn(path: string): Promise<RunSummary[]> {
  const builder = new RunsBuilder();
  let damagedLines = 0;
  for await (const record of readTrace(path, { onWarning: () => damagedLines++ })) {
    builder.add(record);
  }
  const { runs } = builder.finish();
  const attempts = runs.flatMap((run) => run.attempts);
  // Each attempt that was killed may have torn one line.
  const killed = attempts.filter(({ status }) => status === 'unfinished').length;
  return damagedLines <= killed && attempts.every(({ id }) => id !== '') ? runs : [];
}
