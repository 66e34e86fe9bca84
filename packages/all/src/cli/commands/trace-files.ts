import { realpathSync, statSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readProperty } from '@agentrig/internal/unknown-values';
import { type ReadTraceOptions, TraceFileError, type TraceRecord } from '@agentrig/trace';
import { describeFileError } from '../read-text-file.js';
import type { Terminal } from '../terminal.js';

const PROGRESS_STEP_BYTES = 4 * 2 ** 20;

interface TraceFile {
  readonly path: string;
  readonly bytes: number;
  readonly isInFolder: boolean;
}

interface Reading {
  readonly runId: string | undefined;
  readonly terminal: Terminal;
  readonly read: (
    path: string,
    options: ReadTraceOptions,
  ) => AsyncIterable<TraceRecord> | Promise<TraceRecord[]>;
}

/** The records of files and folders, one file after another, with warnings and progress shown. */
export async function* recordsIn(
  paths: readonly string[],
  { runId, terminal, read }: Reading,
): AsyncGenerator<TraceRecord> {
  let hasRecords = false;
  const records = readEach(paths, terminal, (path, options) => read(path, { ...options, runId }));
  for await (const record of records) {
    hasRecords = true;
    yield record;
  }
  if (runId !== undefined && !hasRecords) {
    throw new Error(
      `found no run ${JSON.stringify(runId)} in ${paths.join(', ')}. --timeline shows the run ids.`,
    );
  }
}

/** Likewise, for a reader that needs to know where each file ends. */
export async function forEachTrace(
  paths: readonly string[],
  terminal: Terminal,
  read: (path: string, options: ReadTraceOptions) => Promise<void>,
): Promise<void> {
  await collect(readEach(paths, terminal, (path, options) => read(path, options).then(() => [])));
}

async function* readEach(
  paths: readonly string[],
  terminal: Terminal,
  read: Reading['read'],
): AsyncGenerator<TraceRecord> {
  const files = await findFiles(paths);
  const progress = progressOf(files, terminal);
  const onWarning = ({ message }: { message: string }): void => terminal.warn(message);
  let traces = 0;
  for (const { path, isInFolder } of files) {
    try {
      yield* await read(path, { onWarning, onProgress: progress.nextFile() });
      traces++;
    } catch (cause) {
      const notATrace = TraceFileError.find(cause);
      if (notATrace && isInFolder) terminal.warn(notATrace.message);
      else if (!isInFolder || !isMissing(cause)) throw notATrace ?? cannotRead(path, cause);
    }
  }
  terminal.showProgress('');
  if (traces === 0) throw new Error(`found no trace (*.jsonl) in ${paths.join(', ')}`);
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** A file that is named twice, or is also inside a named folder, counts once. */
async function findFiles(paths: readonly string[]): Promise<TraceFile[]> {
  const files = new Map<string, TraceFile>();
  for (const given of paths) {
    try {
      const isInFolder = (await stat(given)).isDirectory();
      const names = isInFolder ? await readdir(given, { recursive: true }) : [];
      const inside = names.filter((name) => /\.(?:jsonl|ndjson)$/i.test(name)).sort();
      for (const path of isInFolder ? inside.map((name) => join(given, name)) : [given]) {
        // For thousands of files, a trip to the thread pool would cost more than these calls.
        const stats = statSync(path, { throwIfNoEntry: false });
        if (!stats || stats.isDirectory()) continue;
        files.set(stats.isFile() ? realpathSync.native(path) : path, {
          path,
          bytes: stats.size,
          isInFolder,
        });
      }
    } catch (cause) {
      throw cannotRead(given, cause);
    }
  }
  return [...files.values()];
}

function progressOf(
  files: readonly TraceFile[],
  terminal: Terminal,
): { nextFile(): (bytesRead: number) => void } {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  let done = 0;
  let shown = 0;
  return {
    nextFile() {
      const before = done;
      return (bytesRead) => {
        done = before + bytesRead;
        if (done - shown < PROGRESS_STEP_BYTES) return;
        shown = done;
        terminal.showProgress(`Read ${megabytes(done)} of ${megabytes(Math.max(done, total))} MB`);
      };
    },
  };
}

function cannotRead(path: string, cause: unknown): Error {
  return new Error(`cannot read ${path}: ${describeFileError(cause)}`, { cause });
}

/** A folder may be pruned while it is being read. */
function isMissing(error: unknown): boolean {
  return readProperty(error, 'code') === 'ENOENT';
}
