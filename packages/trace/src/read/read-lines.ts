import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { printWarning } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import { TraceFileError } from '../errors.js';
import type { TraceLine } from '../format.js';
import { pathOf } from '../node-builtins.js';
import { parseLine } from './parse-line.js';
import { readTextLines } from './read-text-lines.js';

/** A line that was skipped. */
export interface TraceWarning {
  /** The trace file. */
  readonly path: string;
  /** Counted from 1, as an editor does. */
  readonly line: number;
  /** Names the file, the line and what is wrong with it. */
  readonly message: string;
}

/** Options of the functions that read a trace file. */
export interface ReadTraceOptions {
  /** Reads this run only. */
  readonly runId?: string | undefined;
  /** Called for each damaged line. Default: `console.warn`. */
  readonly onWarning?: ((warning: TraceWarning) => void) | undefined;
  /** Called with the number of bytes read so far. */
  readonly onProgress?: ((bytesRead: number) => void) | undefined;
}

/** A file that opens with this many bad lines is refused without reading the rest. */
const MAX_BAD_OPENING_LINES = 1000;

/** A file's valid lines, in batches, since a promise for each would cost more than parsing it. */
export async function* readLines(
  location: string | URL,
  options: ReadTraceOptions,
): AsyncGenerator<TraceLine[]> {
  checkOptionNames('A trace reader', options, ['runId', 'onWarning', 'onProgress']);
  const { runId, onWarning = warn, onProgress } = options;
  if (typeof location !== 'string' && !(location instanceof URL)) {
    throw mustBe('path', 'a string or a file URL', location);
  }
  const path = pathOf(location);
  // Held back until a record shows that the file is a trace at all.
  const problems: { line: number; problem: string }[] = [];
  let isTrace = false;
  let line = 0;

  for await (const texts of readTextLines(path, (bytesRead) => emit(onProgress, bytesRead))) {
    const batch: TraceLine[] = [];
    for (const text of texts) {
      line++;
      if (text.trim() === '') continue;
      for (const parsed of parseLine(text, line)) {
        if (typeof parsed === 'string') problems.push({ line, problem: parsed });
        else {
          isTrace = true;
          if (runId === undefined || parsed.run_id === runId) batch.push(parsed);
        }
      }
      // A run killed during its first write left a trace too, though an empty one.
      isTrace ||= /^\{"v":1,"seq":\d+,"ts":"/.test(text);
    }
    if (isTrace) {
      for (const { line, problem } of problems.splice(0)) {
        emit(onWarning, { path, line, message: `${path}: skipped line ${line}, which ${problem}` });
      }
    } else if (problems.length >= MAX_BAD_OPENING_LINES) break;
    yield batch;
  }

  const [first] = problems;
  if (first) {
    throw new TraceFileError(
      `${path} is not a trace: line ${first.line} ${first.problem}. A trace has a JSON record on each line.`,
    );
  }
}

function warn({ message }: TraceWarning): void {
  printWarning(message);
}
